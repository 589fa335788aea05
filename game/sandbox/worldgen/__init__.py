"""Makes land: a pure function of the seed and the place."""
