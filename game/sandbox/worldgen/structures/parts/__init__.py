"""Roofs, halls, stairs and figures, from which structures are assembled."""
