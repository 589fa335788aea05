"""Designs of buildings, and the styles that they are built in."""

from typing import Literal

import msgspec

RoofForm = Literal["swept", "horsehead", "steep", "hip", "spire", "skirt", "terrace", "dome"]
StructureKind = Literal["village", "ruin", "tomb"]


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
    kind: StructureKind
    name: str
    materials: dict[str, str]  # what each `{role}` of the legend is; `a|b` is either, at random
    designs: list[str]  # a village's lots, nearest the square first; otherwise a choice
    biomes: list[str] = []  # none: anywhere
    roofs: dict[RoofForm, RoofForm] = {}  # forms that it builds in place of others
    trees: list[str] = []
    guards: list[str] = []  # kinds of creature
    appeal: float = 0  # in choosing a site, it makes up for this many blocks of uneven ground
