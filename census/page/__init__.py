"""The page: what answers it from the worker, and what builds and serves it."""
