"""Items and recipes, as declared in `config/sandbox/`."""

from typing import Annotated, Literal

import msgspec

from game.sandbox.content.effects import Effects
from game.sandbox.voxels.blocks import Level

GROUP = "group:"

Count = Annotated[int, msgspec.Meta(ge=1, le=999)]


class Item(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    icon: str = ""  # a texture recipe; without one, it looks like its block
    block: str = ""  # what it places
    stack: Count = 64
    tool: str = ""
    level: int = 0
    speed: float = 1
    damage: float = 1
    weapon: str = ""  # how it handles: a kind in `weapons/`
    shot: Annotated[float, msgspec.Meta(ge=0, le=1000)] = 8  # the damage of what it shoots
    guard: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0  # the share of a blow that a shield stops
    durability: int = 0
    food: int = 0
    heal: int = 0
    effects: Effects = {}  # that eating it gives
    cures: list[str] = []  # effects that it ends
    worn: Literal["", "head", "body", "legs", "feet", "hand"] = ""
    armour: int = 0
    fuel: float = 0
    light: tuple[Level, Level, Level] = (0, 0, 0)  # when held
    use: str = ""
    leaves: str = ""  # what remains when it is used up
    groups: list[str] = []
    note: str = ""

    @property
    def off_hand(self) -> bool:
        """Whether the other hand can make use of it: a shield, a light or a block."""
        passive = not (self.worn or self.tool or self.use)
        return self.worn == "hand" or (passive and bool(self.block or any(self.light)))

    @property
    def limit(self) -> int:
        """How many fit in a slot."""
        return 1 if self.durability else self.stack


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    makes: str
    needs: Annotated[dict[str, Count], msgspec.Meta(min_length=1)]  # items, or `group:<name>`
    count: Count = 1
    at: str = ""  # the block that it is made at or in


class Form(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A shape that blocks can be cut into."""

    suffix: str
    takes: int
    makes: int
    behaviour: str
    groups: list[str] = []
    # Recipes for `top`, `bottom` and `front`. `{dark}` and `{light}` come from the block's colour.
    textures: dict[str, str] = {}
    note: str = ""


class Items(dict[str, Item]):
    """An id that nothing declares, such as one from a missing pack, is carried but does nothing."""

    def __missing__(self, item_id: str) -> Item:
        return Item("未知物品", "query #f0d060", note="它来自一个没有安装的内容包")

    def placing(self, block: str) -> str:
        """The item for a block, such as a crop's seed, or "". Paint and form are part of an id."""
        placers = (key for key, item in self.items() if item.block == block)
        return block if block in self else next(placers, "")

    def matches(self, item_id: str, wanted: str) -> bool:
        if wanted.startswith(GROUP):
            return wanted.removeprefix(GROUP) in self[item_id].groups
        return item_id == wanted

    def members(self, wanted: str) -> list[str]:
        if wanted.startswith(GROUP):
            group = wanted.removeprefix(GROUP)
            return [item_id for item_id, item in self.items() if group in item.groups]
        return [wanted] if wanted in self else []
