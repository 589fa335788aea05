"""Window-free rules of the music app: search, lyrics, and the making of charts."""
