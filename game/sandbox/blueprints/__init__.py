"""Blueprint files: their formats, the matching of other games' blocks, and the library."""
