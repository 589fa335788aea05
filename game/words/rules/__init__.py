"""The word search without a window: lists, puzzles, rounds, codes and records."""
