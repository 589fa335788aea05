"""Stores on disk, and their backups."""
