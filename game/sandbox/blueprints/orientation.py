"""Gives one of our blocks the facing that another game's properties describe."""

import re
from collections.abc import Container, Mapping
from functools import lru_cache

from game.sandbox.common.tracks import CURVE, SLOPE
from game.sandbox.voxels.blocks import Blocks, State

COMPASS = ("north", "west", "south", "east")  # in the order of `facing`
AXES = {"y": 0, "x": 1, "z": 2}  # their y is up
# Theirs face the way their builder looked; ours face the builder.
REVERSED = ("stairs", "door")
JOINED = ("true", "low", "tall", "side")
# By Luanti's `param2`: where the back of a node points, and the wall that one hangs on.
BACKS = "nesw.e.w.e.wn.s.n.s.nwse"
WALLS = {2: "east", 3: "west", 4: "north", 5: "south"}
MOUNTED = ("torch", "ladder", "signboard")


def split(name: str) -> tuple[str, dict[str, str]]:
    """A state's id and properties, from `id[name=value,...]`."""
    block, _, props = name.partition("[")
    return block, dict(re.findall(r"(\w+)=(\w+)", props))


def _opposite(side: str) -> str:
    return COMPASS[(COMPASS.index(side) + 2) % 4]


def _from_param2(param2: int, shape: str, words: Container[str]) -> dict[str, str]:
    """The same, in the properties of a Sponge file."""
    if shape in MOUNTED:
        wall = WALLS.get(param2 % 8)
        return {"facing": _opposite(wall)} if wall else {}
    axis, letter = param2 % 24 // 4, BACKS[param2 % 24]
    back = next((side for side in COMPASS if side[0] == letter), "north")
    props = {"axis": "yzzxxy"[axis], "facing": _opposite(back)}
    if shape in (*REVERSED, "bed"):
        props["facing"] = back
    if axis == 5:
        props["type"] = props["half"] = "top"
    for corner in ("inner", "outer"):
        if corner in words:
            props["shape"] = f"{corner}_{'right' if axis == 5 else 'left'}"
    return props | {"part": "head" if "top" in words else "foot", "open": str("open" in words)}


def _rail(course: str) -> dict[str, int]:
    ends = [COMPASS.index(word) for word in course.split("_") if word in COMPASS]
    if len(ends) != 2:
        return {"facing": ends[0], "form": SLOPE} if ends else {}
    if (ends[0] - ends[1]) % 2 == 0:
        return {"facing": ends[0] % 2}
    back = ends[0] if (ends[0] + 1) % 4 == ends[1] else ends[1]
    return {"facing": (back + 2) % 4, "form": CURVE}


def _wanted(state: State, theirs: Mapping[str, str]) -> dict[str, int]:
    shape, facing, course = state.block.shape, theirs.get("facing", ""), theirs.get("shape", "")
    wanted = {
        "upper": int(theirs.get("half", theirs.get("type")) in ("top", "upper")),
        "lower": int(theirs.get("half") == "bottom"),
        "open": int(theirs.get("open", "").lower() == "true"),
        "placed": 1,  # so that a hedge never withers
        "head": int(theirs.get("part") == "head"),
        "hinge": int(theirs.get("hinge") == "left"),
        "axis": AXES.get(theirs.get("axis", ""), 0),
        "tilt": {"up": 1, "down": 2}.get(facing, 0),
        "wall": int(facing in COMPASS and theirs.get("face", "wall") == "wall"),
        "lit": int(theirs.get("lit") == "true" and state.block.behaviour == "switchable"),
        "corner": 1 if course.startswith("outer") else 2 * course.startswith("inner"),
    }
    if facing in COMPASS:
        turns = 2 * (shape in REVERSED) - course.endswith("_right")
        wanted["facing"] = (COMPASS.index(facing) + turns) % 4
    elif re.fullmatch("[0-9]{1,2}", rotation := theirs.get("rotation", "")):
        wanted["facing"] = (2 - round(int(rotation) / 4)) % 4  # sixteenths, clockwise from south
    return wanted | (_rail(course) if state.is_a("rails") else {})


def _arms(state: State) -> tuple[bool, ...]:
    """The sides of its cell that it reaches half-way along, in the order of COMPASS."""
    boxes = [piece.box for piece in state.pieces]
    return tuple(
        any(box[side] == end and box[across] < 8 < box[across + 3] for box in boxes)
        for side, end, across in ((4, 16, 0), (0, 0, 1), (1, 0, 0), (3, 16, 1))
    )


@lru_cache(1024)
def _reaching(blocks: Blocks, block_id: str, arms: tuple[bool, ...]) -> State:
    """The state with those arms, or else with a few more."""

    def faults(state: State) -> int:
        pairs = zip(_arms(state), arms, strict=True)
        return sum(3 * wanted + has for has, wanted in pairs if has != wanted)

    return min((each for each in blocks.states.values() if each.id == block_id), key=faults)


def oriented(
    blocks: Blocks, state: State, theirs: Mapping[str, str], words: Container[str]
) -> State:
    """`words` are those of their id."""
    if re.fullmatch("[0-9]{1,3}", theirs.get("param2", "")):
        theirs = _from_param2(int(theirs["param2"]), state.block.shape, words)
    if state.block.shape == "slab" and theirs.get("type") == "double" and state.block.becomes:
        return blocks[state.block.becomes]
    if theirs.keys() >= set(COMPASS) and state.props.keys() & {"join", "north", "facing"}:
        state = _reaching(blocks, state.id, tuple(theirs[side] in JOINED for side in COMPASS))
    else:
        counts = state.shape.props | state.block.props
        fitting = {k: v for k, v in _wanted(state, theirs).items() if v < counts.get(k, 0)}
        state = blocks.changed(state, **fitting)
    return blocks.soak(state) if theirs.get("waterlogged") == "true" else state
