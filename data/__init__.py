"""The sample tables. README.md has their credit."""
