"""The biome around someone, and what the weather does there."""

import math

from game.sandbox.common.sky import Sky
from game.sandbox.content.realms import SkyKind
from game.sandbox.voxels.body import Vector
from game.sandbox.worldgen.terrain import Terrain

LOOK_AGAIN = 6  # blocks walked


class Climate:
    def __init__(self, terrain: Terrain, sky: SkyKind, position: Vector) -> None:
        self._terrain, self.has_weather = terrain, sky.sun_angle is None
        self._look(position)

    def _look(self, position: Vector) -> None:
        self._seen_at = position
        self.biome_id = self._terrain.biome_at(*map(math.floor, position))
        self.biome = self._terrain.biomes[self.biome_id]

    def follow(self, position: Vector) -> None:
        if math.dist(self._seen_at, position) > LOOK_AGAIN:
            self._look(position)

    def downpour(self, sky: Sky) -> float:
        """How hard it rains or snows here, from 0 to 1."""
        if self.biome.dry or not self.has_weather:
            return 0.0
        return max(0.0, sky.overcast - 0.4) / 0.6
