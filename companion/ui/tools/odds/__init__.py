"""Charts of exact odds, and the forecast of a fight."""
