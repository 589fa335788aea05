"""Blueprints as a player has them: the library, pictures and exports. No Panda3D."""
