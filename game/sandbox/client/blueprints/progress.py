"""How far each building site has come, worked out from the land that the client knows."""

from collections import Counter
from collections.abc import Iterable

from game.sandbox.common.sites import Site, Survey, materials, survey, wanted
from game.sandbox.voxels.chunks import Chunk, Key
from game.sandbox.voxels.land import Land

SURVEYS_A_FRAME = 4  # chunks


class SiteProgress:
    def __init__(self, site: Site, land: Land) -> None:
        self.site, self._land = site, land
        self.total = materials(wanted(site, land.blocks), land.blocks)
        self.surveys: dict[Key, Survey] = {}
        self.needed = self.total  # land that has not been seen counts as unbuilt
        self.blocked = 0
        self._keys = list(site.region.chunks())
        self._seen: dict[Key, Chunk] = {}
        self._built: dict[Key, Counter[str]] = {}

    @property
    def share(self) -> float:
        return 1 - self.needed.total() / max(1, self.total.total())

    @property
    def surveyed(self) -> bool:
        return len(self.surveys) == len(self._keys)

    def update(self, most: int = SURVEYS_A_FRAME) -> bool:
        """True if more remains to be looked at."""
        site, chunks, blocks = self.site, self._land.chunks, self._land.blocks
        stale = [k for k in self._keys if k in chunks and chunks[k] is not self._seen.get(k)]
        for key in stale[:most]:
            self._seen[key] = chunks[key]
            self.surveys[key] = found = survey(site, blocks, key, chunks[key])
            plan = wanted(site, blocks)[found.region.within(site.region)]
            self._built[key] = materials(plan - found.missing, blocks)
        if stale:
            self.needed = self.total - sum(self._built.values(), Counter())
            self.blocked = sum(int(each.blocked.sum()) for each in self.surveys.values())
        return len(stale) > most


class Progresses(dict[int, SiteProgress]):
    """Of every site, by its id."""

    def take(self, sites: Iterable[Site], land: Land) -> None:
        old = dict(self)
        self.clear()
        for site in sites:
            same = site.id in old and old[site.id].site == site
            self[site.id] = old[site.id] if same else SiteProgress(site, land)
