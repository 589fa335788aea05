"""What runs across country for hundreds of blocks: roads, and the long wall."""
