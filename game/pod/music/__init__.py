"""The owner's music, as the music app and the shell share it: files, tags and covers."""
