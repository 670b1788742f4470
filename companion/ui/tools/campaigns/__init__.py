"""Campaigns as wholes: the first start, lists and backups."""
