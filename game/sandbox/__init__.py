"""方寸世界: the voxel survival sandbox."""
