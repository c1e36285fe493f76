"""Results as people see them. A view is a list of blocks, which `text` and `html` both know how to draw."""
