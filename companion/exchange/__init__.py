"""Spreadsheets, the library and hero files, in and out."""
