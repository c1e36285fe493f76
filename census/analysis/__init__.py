"""Questions asked of a trained Result. Each answer is plain data, as the command prints it with --json."""
