"""Songs, streamed from files or memory, and the one player that outlives any screen."""
