"""Campaigns as wholes: opening, listing, backups and the first start."""
