"""A sunken junk: listing, half buried, and sometimes broken in two."""

import numpy as np

from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.depths.sunken import flood
from game.sandbox.worldgen.structures.mason import Mason, grid
from game.sandbox.worldgen.structures.plot import Plot, Structure

DECK = 4  # above the keel
BULKHEAD = 6  # blocks apart
SHALLOWEST = 11


class _Junk:
    """Her bow is to the north. Heights count from her keel, as if she lay level."""

    def __init__(self, m: Mason, half: int, beam: int, surface: int) -> None:
        rng = m.rng
        self._m, self._half, self._beam, self._surface = m, half, beam, surface
        self._roll, self._pitch = rng.between(-3, 3), rng.between(-2, 2)
        self._break = rng.between(-2, 3) if rng.share() < 0.45 else half + 9

    def _moved(
        self, x: Array | int, y: Array | int
    ) -> tuple[Array | int, Array | int, Array | int]:
        parted = y > self._break
        return x + 2 * parted, y + 3 * parted, (2 * x * self._roll + y * self._pitch + 12) // 24

    def columns(
        self, x: Array | int, y: Array | int, low: Array | int, high: Array | int, name: str
    ) -> None:
        x, y, lift = self._moved(x, y)
        self._m.columns(x, y, low + lift, np.minimum(high + lift, self._surface - 1), name)

    def put(self, x: int, y: int, z: int, name: str) -> None:
        self.columns(x, y, z, z + 1, name)

    def hull(self) -> None:
        half, beam = self._half, self._beam
        x, y = grid(-beam, -half, beam, half)
        along = y / half
        width = np.rint(beam * (1 - np.where(y > 0, 0.65, 0.3) * along * along))
        aboard = np.abs(x) <= width
        x, y, along, width = x[aboard], y[aboard], along[aboard], width[aboard]
        bilge, sheer = np.abs(x) / width, along * along * along * along
        keel = (2.2 * bilge * bilge * bilge + 3 * sheer).astype(np.intp)
        deck = DECK + (2.4 * sheer).astype(np.intp)
        rim = (np.abs(x) == width) | (np.abs(y) == half)
        self.columns(x, y, keel, self._surface + 9, "water")
        self.columns(x, y, -4, np.minimum(keel - 1, 0), "sand")
        self.columns(x, y, keel - 1, np.where(rim, deck + 1, keel + 1), "{wall}")
        parted = ~rim & (y % BULKHEAD == 0) & (x != 0)
        self.columns(x[parted], y[parted], keel[parted], deck[parted], "{wall}")
        planked = ~rim & ((np.abs(x) > 1) | (y % BULKHEAD < 4))
        self.columns(x[planked], y[planked], deck[planked], deck[planked] + 1, "{deck}")
        self.columns(x[rim], y[rim], deck[rim] - 1, deck[rim], "{strake}")
        self.columns(x[rim], y[rim], deck[rim] + 1, deck[rim] + 2, "{rail}")
        for side in (-1, 1):  # junks have eyes
            self.put(side * int(width[y == half - 2][0]), half - 2, DECK, "{eye}")
        self.columns(0, -half - 1, 0, DECK + 2, "{wall}")
        hole, side = self._m.rng.between(-half // 2, half // 2), self._m.rng.pick((-1, 1))
        holed = (side * x >= beam - 1) & (np.abs(y - hole) < 2)
        self.columns(x[holed], y[holed], 2, DECK, "water")

    def castle(self) -> None:
        """The cabin at her stern."""
        a, back = self._beam - 1, 1 - self._half
        x, y = grid(-a, back, a, back + 5)
        wall = (np.abs(x) == a) | (y == back) | (y == back + 5)
        self.columns(x, y, DECK + 1, DECK + 5, "water")
        self.columns(x, y, DECK, DECK + 1, "{wall}")
        self.columns(x[wall], y[wall], DECK + 1, DECK + 5, "{strake}")
        panes = wall & ((x + y) % 2 == 0)
        self.columns(x[panes], y[panes], DECK + 3, DECK + 4, "{window}")
        self.columns(0, back + 5, DECK + 1, DECK + 4, "water")
        self.columns(x, y, DECK + 5, DECK + 6, "{roof}")
        x, y = grid(-a - 1, back - 1, a + 1, back + 6)
        eaves = (np.abs(x) > a) | (y < back) | (y > back + 5)
        self.columns(x[eaves], y[eaves], DECK + 5, DECK + 6, "{roof}_slab")
        self.put(0, back + 1, DECK + 1, "{coffer}")
        self.put(0, back + 3, DECK + 4, "{lantern}")

    def mast(self, y: int, tall: int) -> None:
        rng = self._m.rng
        if rng.share() < 0.25:
            self.columns(0, y, 1, DECK + rng.between(2, 4), "{post}")
            return
        self.columns(0, y, 1, DECK + tall, "{post}")
        across = np.arange(-2, tall // 2 + 1)
        peak = DECK + tall - 2 + across // 2 - np.maximum(across - tall // 3, 0) * 2
        self.columns(across * rng.pick((-1, 1)), y + 1, DECK + 3 + (across > 2), peak, "{sail}")

    def cargo(self) -> None:
        rng = self._m.rng
        for number, y in enumerate(range(-BULKHEAD + 2, self._half - 4, BULKHEAD)):
            self.put(
                rng.pick((-1, 1)), y, 1, "{hold}" if not number or rng.share() < 0.5 else "vase"
            )
            for x in (-2, 2):
                self.put(x, y + rng.between(0, 2), 2 - (self._beam > 3), "{cargo}")


def build_wreck(plot: Plot, rng: Chooser) -> Structure | None:
    m, half, beam = (
        Mason(plot, rng, turns=rng.between(0, 3)),
        rng.between(11, 15),
        rng.between(4, 5),
    )
    x, y = grid(-beam - 2, -half - 2, beam + 4, half + 4)
    ground, water = m.ground(x, y), int(m.water(x, y).min())
    keel = int(np.median(ground)) - 1
    if water - keel < SHALLOWEST or np.abs(ground - keel).max() > 4:
        return None
    m.columns(x, y, ground, water - 1, "water")  # or kelp would be left standing on her masts
    m.cells(x, y, ground, "{weeds}")
    junk = _Junk(m.at(z=keel), half, beam, water - keel)
    junk.hull()
    junk.castle()
    for share, tall in ((0, 13), (0.62, 9), (-0.3, 8))[: rng.between(2, 3)]:
        junk.mast(round(share * half) + 1, tall + rng.between(0, 2))
    junk.cargo()
    return flood(m.finish((beam + 4, 0, m.ground(beam + 4, 0))), plot)
