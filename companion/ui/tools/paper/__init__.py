"""Sheets, cards and rules for printing."""
