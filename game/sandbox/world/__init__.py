"""The land: blocks, terrain, light and meshes, as arrays indexed [z, y, x]. No Panda3D."""
