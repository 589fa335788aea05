"""The art and sound of the word search."""
