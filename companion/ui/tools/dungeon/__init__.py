"""Preparing floors, scenes and loot tables."""
