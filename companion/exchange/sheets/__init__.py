"""Spreadsheets of items and foes: a file becomes sheets of text, a sheet a table, and a table things."""
