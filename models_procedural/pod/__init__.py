"""Art and sound of the pocket player."""
