"""A sheet of text becomes a table, and a table things."""
