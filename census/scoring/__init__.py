"""How rows are held out, and how answers are scored."""
