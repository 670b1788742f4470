"""Read-only questions about a campaign: what can be done, how likely it is, and who sees what."""
