"""What every game stands on. The engine knows no game."""
