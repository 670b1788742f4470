"""Spreadsheet files in and out, and where their rows go in a campaign."""
