"""方寸: five offline games on one small Panda3D engine."""
