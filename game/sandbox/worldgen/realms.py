"""Each realm's generator."""

from game.sandbox.content.nature import LandId
from game.sandbox.content.registry import Content
from game.sandbox.worldgen.land.classic import Classic
from game.sandbox.worldgen.land.continents import Continents
from game.sandbox.worldgen.land.level import Flat, Void
from game.sandbox.worldgen.starsea import StarSea
from game.sandbox.worldgen.structures.blueprints import Drafter
from game.sandbox.worldgen.structures.plot import TALLEST
from game.sandbox.worldgen.terrain import Terrain

LANDS: dict[LandId, type[Classic | Continents | Flat]] = {
    "classic": Classic,
    "continents": Continents,
    "flat": Flat,
    "void": Void,
}


class Terrains(dict[str, Terrain]):
    """One world's, by realm. They are pure, so a world and a client in one process share them."""

    def __init__(self, content: Content, seed: int, height: int, land: LandId) -> None:
        self._content, self._seed, self._height, self.land = content, seed, height, land
        _try_players_styles(content)

    def __missing__(self, realm: str) -> Terrain:
        if self._content.realms[realm].generator == "islands":
            return self.setdefault(realm, StarSea(self._content, realm, self._seed, self._height))
        return self.setdefault(realm, LANDS[self.land](self._content, self._seed, self._height))


def _try_players_styles(content: Content) -> None:
    """So that a mistake in a pack stops the world from opening, and is not met on a walk."""
    styles = [key for kind, key in content.tables.from_players if kind == "styles"]
    if not styles:
        return
    drafter = Drafter(content)
    for style in styles:
        for design in content.styles[style].designs:
            if len(drafter.blueprint(design, style).states) > TALLEST:
                raise content.tables.mistake("designs", design, "", f"连屋顶不能高过 {TALLEST} 格")
