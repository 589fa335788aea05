"""Villages, ruins and tombs: drawn in `config/sandbox/structures/`, and fitted to the land."""
