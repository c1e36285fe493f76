"""The page: its markup, styles and glue."""
