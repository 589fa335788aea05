"""肉鸽方块: falling blocks with experience, upgrades and stages, and the plain game beside it."""
