"""Worlds on disk: their records, migration, export and import."""
