"""Census from Python: estimators for pandas, and the command as a function."""
