"""A builder for each kind of structure of the continents."""
