"""Foes, tasks and timers: their cards, and making them by typing."""
