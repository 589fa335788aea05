"""A design in one style and one direction, as an array of states."""

import re
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from game.engine.turns import give_way
from game.sandbox.content.registry import Content
from game.sandbox.content.structures import Design, Style
from game.sandbox.voxels.arrays import FACING_FACES, SIDEWAYS, Array, Cell, beside
from game.sandbox.voxels.blocks import AIR, State
from game.sandbox.voxels.joins import FENCE_ARMS
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.roofs import FORMS, SOUTH, Walls
from game.sandbox.worldgen.trees import grow

KEEP = 0xFFFF  # not a state: the land stays as it is
INDOORS = 0xFFFE  # air, but wall from afar, where a house is too small to have an inside
MARGIN = 1  # round a drawing, for eaves
MARK = "@"
BLANK = "."
LANTERN, ARM = "{lantern}", "{rail}"


class Blueprint(NamedTuple):
    states: Array  # [z, y, x]; layer 0 replaces the ground
    marks: tuple[tuple[str, Cell], ...]  # `entrance` is the middle of the front edge

    def mark(self, name: str) -> Cell:
        return next(cell for each, cell in self.marks if each == name)


class _MissingRolesError(Exception): ...


class Drafter:
    """Turns designs into blueprints, each once."""

    def __init__(self, content: Content) -> None:
        self.content, self.blocks = content, (blocks := content.blocks)
        self.blueprint = cache(self._blueprint)
        self.choices, self.prominence = cache(self._choices), cache(self._prominence)
        self._state = cache(self._parse)
        self.tree = cache(lambda species, variant: grow(content.species[species], variant))
        self._turned_state = cache(self._turn)
        self.distant = np.arange(1 << 16, dtype=np.uint16)  # far land has only whole cubes
        self._joining, self._joined = np.zeros((2, 1 << 16), bool)
        cut = blocks.numbers(lambda s: s.block.shape in ("slab", "stairs") and s.block.becomes)
        self.distant[cut] = [blocks[blocks.states[n].block.becomes].number for n in cut]
        self.distant[blocks.numbers(lambda s: s.block.shape == "tilled")] = blocks["dirt"].number
        self._joining[blocks.numbers(lambda s: s.block.shape == "fence")] = True
        self._joined[blocks.numbers(lambda s: s.opaque or s.is_a("fences"))] = True

    def _turn(self, number: int) -> int:
        state = self.blocks.states.get(number)
        if not state or "facing" not in state.props:
            return number
        return self.blocks.changed(state, facing=(state.props["facing"] + 1) % 4).number

    def _turned(self, states: Array) -> Array:
        """By a quarter, anticlockwise."""
        turned = np.fromiter(map(self._turned_state, states.ravel().tolist()), np.uint16)
        return turned.reshape(states.shape)

    def material(self, style: Style, role: str) -> Array:
        """The states that a role may be."""
        names = style.materials[role].split("|")
        return np.array([self._state(name).number for name in names], np.uint16)

    def _choices(self, style: str, name: str, turns: int) -> Array:
        """The states that an entry of a legend may be. `indoors` is air that is wall from afar."""
        if name == "indoors":
            return np.array([INDOORS], np.uint16)
        materials, names = self.content.styles[style].materials, []
        for each in name.split("|"):
            role = re.search(r"\{(\w+)\}", each)
            names += (
                [each.replace(role[0], m) for m in materials[role[1]].split("|")]
                if role
                else [each]
            )
        states = np.array([self._state(each).number for each in names], np.uint16)
        for _ in range(turns):
            states = self._turned(states)
        return states

    def _prominence(self, style: str) -> tuple[Array, Array]:
        """For each state: its rank, over the cube that it is from afar; and what it counts for."""
        cubes, weights = self._masses
        materials = self.content.styles[style].materials
        ranked = (cubes + (weights > 0) * np.uint32(1 << 16)) * (weights > 0)
        ranked[INDOORS] = self.choices(style, "{wall}", 0)[0]
        for rank, role in enumerate(("base", "wall", "roof"), 2):
            if role in materials:
                cube = self.choices(style, f"{{{role}}}", 0)[0]
                ranked[cubes == cube] = rank << 16 | int(cube)
        return ranked, weights

    @cached_property
    def _masses(self) -> tuple[Array, Array]:
        cubes, weights = self.distant.astype(np.uint32), np.zeros(1 << 16, np.uint8)
        for number, state in tuple(self.blocks.states.items()):
            far = self.blocks.states[self.distant.item(number)]
            weights[number] = far.opaque or far.block.look == "leaves" or far.liquid
            if state.block.shape == "pillar":  # or a pavilion's roof would hang in the air
                cubes[number], weights[number] = self.blocks["vermilion_wall"].number, 3
        weights[INDOORS] = 1
        return cubes, weights

    def join_fences(self, states: Array) -> None:
        built = np.flatnonzero((states != KEEP) & (states != AIR))  # a small part of a large site
        fences = built[self._joining.take(states.take(built))]
        z, y, x = np.unravel_index(fences, states.shape)
        last = states.shape[1] - 1
        around = (states[z, (y + dy).clip(0, last), (x + dx).clip(0, last)] for dx, dy in SIDEWAYS)
        arms = sum(self._joined[other].astype(np.intp) << n for n, other in enumerate(around))
        cases, places = np.unique(states[z, y, x].astype(np.intp) << 4 | arms, return_inverse=True)
        joined = [
            self.blocks.changed(
                self.blocks.states[case >> 4],
                **{a: case >> n & 1 for n, a in enumerate(FENCE_ARMS)},
            ).number
            for case in cases.tolist()
        ]
        states[z, y, x] = np.array(joined, np.uint16)[places]

    def _parse(self, name: str) -> State:
        """Properties that the block lacks are dropped, so that any block can fill any role."""
        block_id, *groups = name.replace("]", "").split("[")
        state = self.blocks[block_id]
        pairs = (pair.split("=") for group in groups for pair in group.split(","))
        return self.blocks.changed(state, **{k: int(v) for k, v in pairs if k in state.props})

    def _blueprint(self, design: str, style: str, turns: int = 0) -> Blueprint:
        """Its front faces south, and then it is turned anticlockwise by quarters."""
        give_way()
        if turns:
            states, marks = self.blueprint(design, style, turns - 1)
            depth = states.shape[1]
            return Blueprint(
                self._turned(np.rot90(states, axes=(2, 1))),
                tuple((name, (depth - 1 - y, x, z)) for name, (x, y, z) in marks),
            )
        try:
            return self._draft(self.content.designs[design], self.content.styles[style])
        except _MissingRolesError as error:
            problem = f"里还要有 {error}：图纸 {design} 用到了"
            raise self.content.tables.mistake("styles", style, "materials", problem) from error
        except (KeyError, ValueError, IndexError) as error:
            problem = f"按样式 {style} 盖不出来：{error}"
            raise self.content.tables.mistake("designs", design, "", problem) from error

    def _draft(self, design: Design, style: Style) -> Blueprint:
        legend = self.content.legend | design.legend
        rows = [line.split() for line in reversed(design.layers.strip().splitlines())]
        letters = np.array([[list(row) for row in line] for line in rows]).transpose(1, 0, 2)
        _, depth, width = letters.shape
        names: dict[Cell, str] = {}
        marks = [("entrance", (width // 2 + MARGIN, 0, 1))]
        for z, y, x in np.argwhere(letters != BLANK).tolist():
            cell, name = (x + MARGIN, y + MARGIN, z), legend[str(letters[z, y, x])]
            if name.startswith(MARK):
                marks.append((name.removeprefix(MARK), cell))
            else:
                names[cell] = name
        covered = []
        for roof in design.roofs:
            left, back, right, front = (MARGIN + side for side in roof.over)
            edge = depth + 2 * MARGIN - 1
            covered.append(Walls(left, edge - front, right, edge - back, roof.layer))
            for cell, name in FORMS[style.roofs.get(roof.form, roof.form)](covered[-1]):
                names.setdefault(cell, name)
        for (x, y, z), name in tuple(names.items()):
            if (
                name == LANTERN and (x, y, z - 1) not in names
            ):  # where no eave does, an arm holds it
                names.setdefault((x, y, z + 1), ARM)
        size = (max(z for _, _, z in names) + 1, depth + 2 * MARGIN, width + 2 * MARGIN)
        states = np.full(size, AIR, np.uint16)
        states[0] = KEEP
        for west, south, east, north, top in covered:
            states[1:top, south : north + 1, west : east + 1] = INDOORS
        self._fill(states, names, style)
        return Blueprint(states, tuple(marks))

    def _fill(self, states: Array, names: dict[Cell, str], style: Style) -> None:
        roles = set(re.findall(r"\{(\w+)\}", " ".join(set(names.values()))))
        if missing := roles - style.materials.keys():
            raise _MissingRolesError("、".join(sorted(missing)))
        give_way()
        rng, chosen = Chooser(len(names)), {}
        materials = [(f"{{{role}}}", each.split("|")) for role, each in style.materials.items()]
        used = {name: [m for m in materials if m[0] in name] for name in set(names.values())}
        for cell, name in names.items():
            for role, choices in used[name]:
                name = name.replace(role, rng.pick(choices))
            chosen[cell] = self._state(rng.pick(name.split("|")))
        for cell, state in chosen.items():
            number = state.number
            if "facing" in state.props and "facing" not in names[cell]:  # its back to a wall
                behind = (chosen.get(beside(cell, face ^ 1)) for face in FACING_FACES)
                backed = [n for n, other in enumerate(behind) if other and other.opaque]
                facing = SOUTH if SOUTH in backed or not backed else backed[0]
                number = self.blocks.changed(state, facing=facing).number
            states[cell[::-1]] = number
