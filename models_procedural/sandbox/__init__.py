"""The sandbox's textures, icons, models and sounds."""
