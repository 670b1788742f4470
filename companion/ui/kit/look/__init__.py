"""Colours, fonts, icons and drawing."""
