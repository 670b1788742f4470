"""A GM's notes on their way into a campaign."""
