"""From a table and settings to a Run: what to learn, from which rows, and how well it went."""
