"""Chinese text and colour emoji: measuring, line breaking and drawing."""
