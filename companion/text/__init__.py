"""Translation: events and refusals become sentences."""
