"""The hooks of cards, a module for each build, and those of the foes' rules."""
