"""All of a realm's parts as arrays, so that a beat costs a few NumPy calls, however many there are.

A beat works out every level from what the parts remember, and only then what they remember next.
No part goes before another, so neither direction nor place can make a difference.
"""

from collections.abc import Mapping

import numpy as np

from game.sandbox.voxels.arrays import NORMALS, Array, Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.world.features.circuits.parts import SHUT, STRONGEST, Kind, wiring

KEY_WEIGHTS = np.array([1 << 36, 1 << 9, 1])  # a cell as one number; neighbours differ by STEPS
STEPS = np.array(NORMALS) @ KEY_WEIGHTS
OPPOSITE = np.arange(6) ^ 1


def _distinct(values: Array) -> Array:
    ordered = np.sort(values)
    distinct: Array = ordered[np.diff(ordered, prepend=-1) != 0]
    return distinct


class Network:
    def __init__(self, parts: Mapping[Cell, State]) -> None:
        places = np.array(list(parts), np.int64).reshape(-1, 3)
        order = np.argsort(places @ KEY_WEIGHTS)
        self.places = places[order]
        self.keys = self.places @ KEY_WEIGHTS
        self.states = list(dict.fromkeys(parts.values()))  # each once; `models` index them
        numbering = {state: number for number, state in enumerate(self.states)}
        self.models = np.array([numbering[state] for state in parts.values()], np.intp)[order]
        wirings = [wiring(state) for state in self.states]
        self.kinds, mounts, beats = (
            np.array([(each.kind, each.mount, each.beats) for each in wirings], np.intp)
            .reshape(-1, 3)[self.models]
            .T.copy()
        )
        self._inlets = np.array([each.inlets for each in wirings]).reshape(-1, 6)[self.models]
        outlets = np.array([each.outlets for each in wirings], bool).reshape(-1, 6)[self.models]
        self._connect(outlets, mounts)
        # A switch, sensor or scale remembers its strength, a gate its last answers as bits, and any
        # other part whether it had power.
        self.memory = np.zeros(len(parts), np.intp)
        self.levels = np.zeros(len(parts), np.intp)  # of the last beat: given, or else taken
        self.loads = np.zeros(len(parts), np.intp)  # what each scale weighs behind it
        self._gates = np.flatnonzero((self.kinds >= Kind.INVERTER) & (self.kinds <= Kind.XOR))
        self._beats, self._gate_kinds = beats[self._gates], self.kinds[self._gates]
        self._givers = (self.kinds >= Kind.SWITCH) & (self.kinds <= Kind.SUBTRACT)
        self._scales = np.flatnonzero(np.isin(self.kinds, (Kind.COMPARE, Kind.SUBTRACT)))
        self._actors = np.flatnonzero(self.kinds >= Kind.DOOR)

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, keys: Array) -> Array:
        """The parts at these keys; -1 where there is none."""
        if not len(self):
            return np.full(keys.shape, -1)
        found = np.searchsorted(self.keys, keys).clip(max=len(self) - 1)
        return np.where(self.keys[found] == keys, found, -1)

    def index(self, cell: Cell) -> int:
        return int(self.find(np.array([cell]) @ KEY_WEIGHTS)[0])

    def cells(self, parts: Array) -> list[Cell]:
        return [(x, y, z) for x, y, z in self.places[parts].tolist()]

    def _ports(self, keys: Array) -> Array:
        """As [key, face], the inlet beyond each face: part + inlet × parts, or -1."""
        beyond = self.find(keys[:, None] + STEPS)
        inlet = self._inlets[beyond, OPPOSITE]
        return np.where((beyond >= 0) & (inlet != SHUT), beyond + inlet * len(self), -1)

    def _connect(self, outlets: Array, mounts: Array) -> None:
        """List every inlet that each giver reaches, with the strength lost on the way."""
        count = len(self)
        span = max(1, 2 * count)  # a link is giver × span + port
        ports = np.where(outlets, self._ports(self.keys), -1)
        is_wire = np.concatenate((self.kinds == Kind.WIRE, np.zeros(count, bool)))
        givers, mounted = np.flatnonzero(~is_wire[:count]), np.flatnonzero(mounts != SHUT)
        through = self._ports(self.keys[mounted] + STEPS[mounts[mounted]])

        def links(owners: Array, reached: Array) -> Array:
            return _distinct((owners[:, None] * span + reached)[reached >= 0])

        wave = links(np.concatenate((givers, mounted)), np.concatenate((ports[givers], through)))
        waves, losses = [wave], [np.zeros(len(wave), np.intp)]
        for wires_passed in range(1, STRONGEST + 1):
            owners, wires = np.divmod(wave[is_wire[wave % span]], span)
            if not len(wires):
                break
            wave = links(owners, ports[wires])
            wave = wave[~np.isin(wave, np.concatenate(waves[-2:]), assume_unique=True, kind="sort")]
            waves.append(wave)
            losses.append(wires_passed - 1 + is_wire[wave % span])  # only wire weakens it
        self._from, self._to = np.divmod(np.concatenate(waves), span)
        self._losses = np.concatenate(losses)

    def beat(self) -> tuple[bool, Array]:
        """Returns whether another beat would change anything, and the parts that must act."""
        memory, gates, count = self.memory, self._gates, len(self)
        given, before = memory.copy(), memory[gates]
        given[gates] = STRONGEST * (before >> self._beats - 1 & 1)
        taken = np.zeros(2 * count, np.intp)
        np.maximum.at(taken, self._to, given[self._from] - self._losses)
        self.levels = np.where(self._givers, given, taken[:count])
        main, second = taken[gates] > 0, taken[gates + count] > 0
        answers = np.choose(
            self._gate_kinds - Kind.INVERTER, (~main, main, main & second, main ^ second)
        )
        memory[gates] = after = (before << 1 | answers) & (1 << self._beats) - 1
        acting = self._actors[(taken[self._actors] > 0) != (memory[self._actors] > 0)]
        memory[acting] = taken[acting] > 0
        tipped = len(self._scales) > 0 and self._weigh(taken)
        return tipped or bool((after != before).any()), acting

    def _weigh(self, taken: Array) -> bool:
        """Each scale sets what is behind it against its sides. True if any has changed."""
        scales, before = self._scales, self.memory[self._scales]
        behind, aside = np.maximum(taken[scales], self.loads[scales]), taken[scales + len(self)]
        less = aside * (self.kinds[scales] == Kind.SUBTRACT)
        self.memory[scales] = after = np.where(behind >= aside, behind - less, 0)
        return bool((after != before).any())
