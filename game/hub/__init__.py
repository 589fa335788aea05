"""The first screen: a card for each game."""
