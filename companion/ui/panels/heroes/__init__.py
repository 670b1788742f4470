"""A dock for each hero."""
