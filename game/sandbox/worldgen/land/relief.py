"""The height of the continents and of their water: floor, relief, valleys, and then channels."""

from collections.abc import Callable
from functools import partial

import msgspec
import numpy as np

from game.engine.turns import give_way
from game.sandbox.content.nature import Role
from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.land.geography import NO_LANDFORM, Geography
from game.sandbox.worldgen.land.landforms import CRATER, LANDFORMS, Spot
from game.sandbox.worldgen.land.rivers import FAR, VALLEY, Rivers
from game.sandbox.worldgen.noise import LATTICE, ramp, refine

ROLES = list(LANDFORMS)
VOLCANO = ROLES.index("volcano")  # no valley may breach its crater
COARSEST = 16  # of the steps that are drawn
TERRACE = 2  # blocks from one paddy to the next
CRATER_LAKE = 142  # above the lowland of a volcano's region


class Relief(msgspec.Struct):
    """Columns as [y, x], with a margin of one. Levels count from the sea."""

    x: Array
    y: Array
    field: dict[str, Array]  # noise, and what `Lie` and `Valleys` say
    landform: Array
    level: Array
    water: Array  # for those with `edge` under 0
    marsh: Array

    def within(self, role: Role, inward: float = 0) -> Array:
        found: Array = (self.landform == ROLES.index(role)) & (self.field["inward"] > inward)
        return found


class Sculptor:
    def __init__(self, geography: Geography, seed: int, above: float, below: float) -> None:
        """`above` and `below` scale the land and the sea to the world's height."""
        self._geography, self._seed, self._above, self._below = geography, seed, above, below
        self.rivers = Rivers(geography, seed, above)

    def relief(self, left: int, near: int, count: int, step: int) -> Relief:
        field, landform, water = self._survey(left, near, count, step)
        give_way()
        marks = np.arange(-1, count + 1) * step
        x, y = left + marks, near + marks[:, None]
        floor, hills, mountain = field["floor"], field["hills"], field["mountain"]
        crest = np.maximum(0, 1 - np.abs(field["ridge"]))
        inland = ramp(field["shore"], 0, 0.12)
        rolling = ramp(field["uplift"], -0.4, 0.6) * inland
        rise = (2.4 + 15 * rolling) * (0.75 * inland + hills) + 6 * hills * (floor < 0) * (
            ramp(-floor, 4, 30)
        )
        rise += 9 * ramp(field["ridge"], 0.55, 0.6) * rolling  # ledges
        rise += mountain * (18 + 108 * crest * crest + 2 * field["rubble"])
        marsh = ramp(field["wetness"], 0.32, 0.46) * ramp(
            -np.abs(field["warmth"] - 0.1), -0.4, -0.26
        )
        marsh *= (1 - ramp(floor, 9, 16)) * ramp(floor, -3, 0) * (1 - ramp(field["inward"], 0, 0.2))
        rise += (0.5 + 1.7 * field["knolls"] + hills - floor - rise) * marsh
        gorge = np.full_like(rise, VALLEY)
        present = [n for n in np.flatnonzero(np.bincount(landform.ravel())) if n != NO_LANDFORM]
        for number in present:
            form, inward = LANDFORMS[ROLES[number]], field["inward"] * (landform == number)
            if inward.any():
                share = ramp(inward, 0.08, 0.4)
                rise += (form.relief(Spot(self._seed, x, y, field, inward)) - rise) * share
                gorge += (form.gorge - gorge) * ramp(inward, 0.05, 0.25)
        field["bank"] += VALLEY * ramp(field["inward"], 0.45, 0.75) * (landform == VOLCANO)
        level = self._cut_valleys(field, rise, gorge)
        relief = Relief(x, y, field, landform, level, water, marsh)
        self._spread_deltas(relief)
        for number in present:
            if finish := _FINISHES.get(ROLES[number]):
                finish(relief, self._above)
        # From afar a river is drawn wider, so that it does not break into dots.
        edge = field["edge"] = field["edge"] - 0.3 * (min(step, COARSEST) - 1)
        bed = relief.water - 1 - np.minimum(-0.5 * edge, 7)
        relief.level = np.where(edge < 0, np.minimum(bed, np.maximum(level, bed - 3)), relief.level)
        return relief

    def _survey(
        self, left: int, near: int, count: int, step: int
    ) -> tuple[dict[str, Array], Array, Array]:
        """What is smooth is worked out on a lattice, and interpolated."""
        spacing = max(LATTICE, step)
        factor, marks = spacing // step, np.arange(-1, count * step // spacing + 2) * spacing
        x, y = left + marks, near + marks[:, None]
        field = self._geography.fields.at(x, y)
        lie = self._geography.lie(x, y, field)
        crags = field["knolls"] + 0.6 * field["rubble"]
        valleys = self.rivers.valleys(x + field["bend_x"], y + field["bend_y"], crags)
        field |= lie._asdict() | valleys._asdict()
        kept = np.s_[factor - 1 : factor + count + 1]
        nearest = (np.arange(len(marks) * factor)[kept] + factor // 2) // factor
        landform, water = (field.pop(name)[nearest][:, nearest] for name in ("landform", "water"))
        smooth = np.array(list(field.values()), np.float32)
        if factor > 1:
            smooth = refine(refine(smooth, factor, 2), factor, 1)
        return dict(zip(field, smooth[:, kept, kept], strict=True)), landform, water

    def _cut_valleys(self, field: dict[str, Array], rise: Array, gorge: Array) -> Array:
        """Land below a river rises gently to meet it; land above falls to it within `gorge`."""
        floor, bank = field["floor"], field["bank"]
        # The very edge is level with the water, or a swimmer could never climb out.
        bottom = field["bottom"] + 0.3 + 0.9 * ramp(field["edge"], 1.5, 5)
        level = floor + rise
        level *= np.where(level > 0, self._above, self._below)
        ashore = ramp(floor, -3, 0.5)
        level += np.maximum(bottom - level, 0) * (1 - ramp(bank, 0, 0.7 * VALLEY)) * ashore
        cut: Array = level - np.maximum(level - bottom, 0) * (1 - ramp(bank / gorge, 0, 1))
        return cut

    def _spread_deltas(self, relief: Relief) -> None:
        field = relief.field
        if field["delta"].any():
            channels = 1 - ramp(np.abs(field["knolls"]), 0.05, 0.3)
            flats = 1.5 + 0.4 * field["hills"] - 3.2 * channels
            share = ramp(field["delta"], 0, 0.4) * (1 - ramp(relief.level, 4, 9))
            relief.level += (flats - relief.level) * share


def _terrace(relief: Relief, scale: float) -> None:
    relief.field["contour"] = relief.level / TERRACE
    steps = np.floor(relief.field["contour"]) * TERRACE + 0.5
    farmed = relief.within("terraces", 0.24) & (relief.field["edge"] > 8) & (relief.level > 4)
    relief.field["farmed"] = farmed
    relief.level = np.where(farmed, steps, relief.level)


def _fill_with_ice(relief: Relief, scale: float) -> None:
    """Ice fills the ways between the peaks, and a river runs out from under each snout."""
    field = relief.field
    cold = ramp(field["inward"], 0.12, 0.3) * relief.within("glacier")
    ice = (field["floor"] + (14 + 52 * field["inward"]) * cold + 2 * field["hills"]) * scale
    ice -= 16 * scale * (1 - ramp(field["bank"], 0, VALLEY))
    field["ice"] = (ice > relief.level) & (cold > 0.1)
    crevasse = 6 * (np.abs(field["knolls"]) < 0.035)
    relief.level = np.where(field["ice"], ice - crevasse, relief.level)
    field["edge"] = np.where(
        (cold > 0.8) | field["ice"], np.maximum(field["edge"], 4), field["edge"]
    )


def _fill_crater(relief: Relief, scale: float) -> None:
    field = relief.field
    lake = np.floor((field["lowland"] + CRATER_LAKE) * scale + 0.01)
    drowned = relief.within("volcano", CRATER) & (relief.level < lake)
    field["edge"] = np.where(drowned, 2 * (relief.level - lake), field["edge"])
    relief.water = np.where(drowned, lake, relief.water)


def _fill_basin(role: Role, shore: float, relief: Relief, scale: float) -> None:
    """A lake in the middle, from `shore` inward."""
    field, form = relief.field, LANDFORMS[role]
    edge = 400 * (shore - field["inward"]) + 22 * field["hills"] + FAR * ~relief.within(role)
    lake = np.floor((field["lowland"] + form.lift - form.bowl) * scale + 0.01)
    relief.level += (lake + 0.8 - relief.level) * (1 - ramp(edge, 6, 50))
    relief.water = np.where(edge < np.minimum(field["edge"], 4), lake, relief.water)
    field["edge"] = np.minimum(field["edge"], edge)


_FINISHES: dict[Role, Callable[[Relief, float], None]] = {
    "terraces": _terrace,
    "glacier": _fill_with_ice,
    "volcano": _fill_crater,
    "plateau": partial(_fill_basin, "plateau", 0.76),
    "dunes": partial(_fill_basin, "dunes", 0.91),
}
