"""方寸: five offline games on one small Panda3D engine."""

__version__ = "0.2.0"
