"""A hero's way home and back."""
