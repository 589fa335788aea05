"""Rules that the world and its clients both run."""
