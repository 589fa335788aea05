"""Kinds of structure, designs of buildings, and the styles that they are built in."""

from typing import Annotated, Literal

import msgspec

from game.sandbox.content.nature import Chance, LandId

RoofForm = Literal["swept", "horsehead", "steep", "hip", "spire", "skirt", "terrace", "dome"]
Measure = Literal["relief", "core", "rise", "altitude", "depth", "wet"]
Limits = tuple[float, float] | None


class Ground(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The least and the most that a site may have of each measure, in blocks."""

    relief: Limits = None  # from its lowest ground to its highest
    core: Limits = None  # the same, within 16 blocks of its middle
    rise: Limits = None  # of its middle, over its mean height
    altitude: Limits = None  # of its middle, over the sea
    depth: Limits = None  # of the water at its middle; 0 or less is dry
    wet: Limits = None  # the percentage of it that is under water
    prefer: dict[Measure, float] = {}  # the site with the greatest weighted sum is taken


class Placing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How one land has a kind of structure. It stands only in biomes that have a style for it."""

    builder: str  # in worldgen/structures/builders.py
    region: Annotated[int, msgspec.Meta(ge=64, multiple_of=16)]  # kinds of one size share a survey
    span: Annotated[int, msgspec.Meta(ge=32, multiple_of=8)]  # of a site
    coarsest: Literal[1, 2, 4, 8, 16] = 1  # the step of the furthest land that shows it
    site: Literal["anywhere", "gentlest", "route"] | Ground = "anywhere"
    chance: Chance = 1  # that a region has one, if it has a site
    margin: int = 0  # that a chosen site keeps from its region's edge
    headroom: int = 28  # that it needs between the ground and the top of the world


class StructureKind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    lands: dict[LandId, Placing]
    aliases: list[str] = []  # that `locate` also takes
    noticed: int = 16  # blocks from the way in at which it is discovered; 0 for never
    alert: int = 8  # blocks from which its guards appear
    leads: list[str] = []  # the kinds that its residents and inscriptions tell of, if they exist
    tells: int = 1  # of how many at once
    map: str = ""  # the item that shows the way to one


class Roof(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    form: RoofForm
    over: tuple[int, int, int, int]  # the walls' first column and row, then their last
    layer: int  # the first one above the walls


class Design(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`layers` stand side by side from the floor up; the front is each one's bottom row."""

    layers: str
    roofs: list[Roof] = []
    legend: dict[str, str] = {}  # besides the shared one
    trade: str = ""  # of whoever lives here


class Style(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    kind: str
    name: str
    materials: dict[str, str]  # what each `{role}` of the legend is; `a|b` is either, at random
    like: str = ""  # an earlier style, whose materials it has besides its own
    designs: list[str] = []  # a village's lots, nearest the square first; otherwise a choice
    biomes: list[str] = []  # none: anywhere
    roofs: dict[RoofForm, RoofForm] = {}  # forms that it builds in place of others
    names: list[str] = []  # the parts of each one's own name, as `a|b`
    trees: list[str] = []
    guards: list[str] = []  # kinds of creature
    appeal: float = 0  # in choosing a site, it makes up for this many blocks of uneven ground
