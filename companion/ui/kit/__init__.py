"""Canvas, controls and look. It knows no game."""
