"""The data folder: opening and upgrading it, backups and restores."""
