"""Campaign files, their logs, backups, locks and migrations."""
