"""Creative mode: the catalogue, saved hotbars, and the controls for flight and the sky."""
