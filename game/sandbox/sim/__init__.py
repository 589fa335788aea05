"""What happens on the land: the player, items, creatures and busy blocks. No Panda3D."""
