"""Blocks as declared in `config/sandbox/blocks/`, and the numbered states that chunks hold."""

import itertools
import re
import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Literal

import msgspec

from game.engine.errors import PlayerError
from game.sandbox.voxels.shapes import Box, Piece, Shape, enclosing, in_blocks, pieces

# The top three bits of a state's number say what light needs to know, so that whole chunks are
# classified by one comparison instead of a table look-up.
OPAQUE = 0x8000
SHADES = 0x4000  # direct sunlight ends here; set for everything opaque, too
GLOWS = 0x2000
MAX_STATES = 20_000
ALIKE_STATES = 0x2000  # with the same top three bits
UNKNOWN_STATES = 4096  # kept for blocks whose content pack is missing
MAX_TEXTURES = 4096
SOAKED = "soaked"  # a property that only the wet twin of a state has
WATERTIGHT = ("door", "trapdoor", "pane", "bed", "roof")  # shapes that keep water out of their cell
AIR = 0
WATER = SHADES  # still water is the first state that shades

Level = Annotated[int, msgspec.Meta(ge=0, le=15)]
Look = Literal["opaque", "cutout", "leaves", "liquid", "none"]


class Yield(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    item: str
    count: tuple[int, int] = (1, 1)
    chance: float = 1.0
    when: dict[str, int] = {}


class Block(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Textures are recipes for `models_procedural.sandbox.textures`; `{age}` is that property."""

    name: str
    texture: str
    top: str = ""
    bottom: str = ""
    front: str = ""
    icon: str = ""  # a flat picture for the item, instead of the block itself
    shape: str = "cube"
    look: Look = "opaque"
    props: dict[str, int] = {}  # besides those of its shape
    solid: bool = True
    replaceable: bool = False
    sways: bool = False
    aquatic: bool = False  # it lives in water, and cannot be placed anywhere else
    climbable: bool = False
    light: tuple[Level, Level, Level] = (0, 0, 0)  # with a `lit` property, only while that is set
    hardness: float = 1.0  # seconds to break by hand; negative for never
    tool: str = ""
    level: int = 0  # of the tool, for it to yield anything
    yields: list[Yield] | None = None  # by default, itself
    sound: str = "stone"
    behaviour: str = ""
    becomes: str = ""  # what its behaviour turns it into, or makes
    support: list[str] = []  # blocks or groups it must stand on; "solid" for any firm top
    groups: list[str] = []
    forms: list[str] = []  # shapes of `forms.toml` that it can be cut into
    item: bool = True  # whether it can be held
    fuel: float = 0  # seconds in a furnace
    harm: float = 0  # health a second, on touch
    note: str = ""  # for the recipe book


@dataclass(eq=False)
class State:
    number: int
    id: str  # of its block
    name: str  # how saves know it: `door[facing=1,open=1]`, leaving out what is zero
    block: Block
    shape: Shape
    props: dict[str, int]  # shared between states
    light: tuple[int, int, int]

    @cached_property
    def opaque(self) -> bool:
        return self.number >= OPAQUE

    @property
    def unknown(self) -> bool:
        """It stands in for a block whose pack is missing, and rules assume nothing about it."""
        return self.id == "unknown"

    @cached_property
    def liquid(self) -> bool:
        return self.block.look == "liquid"

    @cached_property
    def soaked(self) -> bool:
        """Still water fills the rest of its cell."""
        return self.block.aquatic or SOAKED in self.props

    @cached_property
    def fluid(self) -> str:
        """The id of the liquid in its cell, if there is any."""
        return self.id if self.liquid else "water" * self.soaked

    @cached_property
    def still_water(self) -> bool:
        return self.number == WATER or self.soaked

    @cached_property
    def pieces(self) -> list[Piece]:
        return pieces(self.shape, self.props)

    @cached_property
    def boxes(self) -> list[Box]:
        """What stops a body, in blocks."""
        trim = self.shape.trim or None
        boxes = [p.box for p in self.pieces if p.texture != trim] if self.block.solid else []
        boxes = [enclosing(boxes)] if boxes and self.shape.bulky else boxes
        return [in_blocks((*box[:5], max(box[5], self.shape.reach_up))) for box in boxes]

    @cached_property
    def outline(self) -> Box | None:
        """What the crosshair can pick."""
        if self.liquid or self.block.look == "none" or not self.pieces:
            return None
        return in_blocks(enclosing([piece.box for piece in self.pieces]))

    @cached_property
    def firm_top(self) -> bool:
        return any(box[5] >= 1 and box[0] < 0.5 < box[3] for box in self.boxes)

    @property
    def has_axis(self) -> bool:
        """It can stand upright (0), or lie along x (1) or y (2)."""
        return (self.block.props.get("axis") or self.shape.props.get("axis")) == 3

    def is_a(self, kind: str) -> bool:
        return kind == self.id or kind in self.block.groups


def state_name(block_id: str, props: Mapping[str, int]) -> str:
    chosen = ",".join(f"{name}={value}" for name, value in sorted(props.items()) if value)
    return f"{block_id}[{chosen}]" if chosen else block_id


Variant = tuple[dict[str, int], str]  # properties, and how they end a state's name


def _variants(counts: tuple[tuple[str, int], ...], *, soaked: bool = False) -> list[Variant]:
    keys, wet = [key for key, _ in counts], {SOAKED: 1} if soaked else {}
    choices = itertools.product(*(range(count) for _, count in counts))
    every = (dict(zip(keys, values, strict=True)) | wet for values in choices)
    return [(props, state_name("", props)) for props in every]


def _can_soak(state: State) -> bool:
    """It leaves room in its cell, and water neither washes it away nor is kept out by it."""
    block = state.block
    roomy = block.shape != "cube" and block.shape not in WATERTIGHT and not state.shape.crossed
    stays = block.solid or block.climbable
    return roomy and stays and not block.aquatic and "circuits" not in block.groups


class Blocks:
    """Every state of every block. `air` and `water` must come first, and `unknown` must exist."""

    def __init__(self, declared: Mapping[str, Block], shapes: Mapping[str, Shape]) -> None:
        self.declared, self.shapes = declared, shapes
        self.states: dict[int, State] = {}
        self.dry: dict[int, int] = {}  # the number of each soaked state's twin
        self._by_name: dict[str, State] = {}
        self._unknown_lock = threading.Lock()
        self._counts: Counter[int] = Counter()
        self._numbers: dict[str, list[int]] = {block_id: [] for block_id in declared}
        variants = cache(_variants)  # blocks with the same properties share them
        counts = {key: (*(shapes[b.shape].props | b.props).items(),) for key, b in declared.items()}
        for block_id in declared:
            self._add(block_id, variants(counts[block_id]))
        for block_id in declared:
            if _can_soak(self[block_id]):
                self._add(block_id, variants(counts[block_id], soaked=True), twins=True)
        first = self._counts[OPAQUE | SHADES]
        self.spare_numbers = [(first + n) | OPAQUE | SHADES for n in range(UNKNOWN_STATES)]
        self._spare = iter(self.spare_numbers)
        self.air, self.has_stand_ins = self["air"], False

    def __getitem__(self, name: str) -> State:
        return self._by_name[name]

    def get(self, block_id: str, **props: int) -> State:
        return self._by_name[state_name(block_id, props)]

    def numbers(self, test: Callable[[State], object]) -> list[int]:
        """Of all the states of each block that passes. Only its plain state is tested."""
        return [n for key, numbers in self._numbers.items() if test(self[key]) for n in numbers]

    def changed(self, state: State, **props: int) -> State:
        return self.get(state.id, **state.props | props)

    def soak(self, state: State) -> State:
        """The same in still water, if it can hold any."""
        return self._by_name.get(state_name(state.id, state.props | {SOAKED: 1}), state)

    def from_save(self, name: str) -> State:
        """A block that nothing declares gets a stand-in, and is saved under that name again.

        If a pack has only changed the block's properties, it keeps those that it still has.
        """
        block_id = name.partition("[")[0]
        if name not in self._by_name and block_id in self.declared:
            plain, saved = self[block_id], dict(re.findall(r"(\w+)=(\d{1,9})", name))
            counts = plain.shape.props | plain.block.props
            props = {key: min(int(saved.get(key, 0)), most - 1) for key, most in counts.items()}
            return self.get(block_id, **props)
        with self._unknown_lock:
            if name not in self._by_name:
                number, model = next(self._spare, None), self["unknown"]
                if number is None:
                    raise PlayerError("这个世界里不认识的方块太多了，请先装回它用到的内容包。")
                state = State(number, model.id, name, model.block, model.shape, {}, model.light)
                self.states[number] = self._by_name[name] = state
                self.has_stand_ins = True
        return self._by_name[name]

    def _add(self, block_id: str, variants: Sequence[Variant], *, twins: bool = False) -> None:
        """`twins` are those of its dry states, in order. Those with no room are left out."""
        block, numbers, counts = self.declared[block_id], self._numbers[block_id], self._counts
        shape, opaque = self.shapes[block.shape], block.shape == "cube" and block.look == "opaque"
        shades = opaque or shape.shades or block.aquatic or block.look in ("leaves", "liquid")
        unlit = OPAQUE * opaque | SHADES * (shades or SOAKED in variants[0][0])
        lit, most = unlit | GLOWS * any(block.light), ALIKE_STATES - UNKNOWN_STATES * opaque
        for index, (props, ending) in enumerate(variants):
            flags, light = (lit, block.light) if props.get("lit", 1) else (unlit, (0, 0, 0))
            if (count := counts[flags]) >= most:
                if twins:
                    continue
                raise PlayerError(
                    f"装不下 {block_id}：透光、发光情况相同的方块状态最多 {most} 种。"
                )
            number, name, counts[flags] = count | flags, block_id + ending, count + 1
            state = State(number, block_id, name, block, shape, props, light)
            self.states[number] = self._by_name[name] = state
            numbers.append(number)
            if twins:
                self.dry[number] = numbers[index]
