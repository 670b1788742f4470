"""The log: its latest lines in a dock, and all of it in a window."""
