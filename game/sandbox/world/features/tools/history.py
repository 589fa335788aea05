"""An actor's steps of undo and redo.

A step is exchanged with what is in the land: undoing keeps what it displaces, for the redo. So
whatever is taken out of a chest in between is never there again.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.chunks import Key
from game.sandbox.voxels.clips import CellData, gathered
from game.sandbox.world.features.tools.edits import Edit, Patch, Stroke

MOST_STEPS = 1000
MOST_BYTES = 256 << 20  # a hundred steps of a million blocks fit, even if nothing compresses
OVERHEAD = 300  # bytes of Python's, for each entry


@dataclass(eq=False)
class Step:
    """How things were before an edit."""

    patches: list[Patch] = field(default_factory=list)
    cells: dict[Cell, int] = field(default_factory=dict)  # changed one by one, after the patches
    data: dict[Cell, CellData] = field(default_factory=dict)
    carried: dict[Cell, Cell] = field(default_factory=dict)
    earlier: list["Step"] = field(default_factory=list)  # of the same sweep, the latest first
    weight: int = 0  # bytes

    def weigh(self) -> None:
        entries = len(self.patches) + len(self.cells) + len(self.data) + len(self.carried)
        records = sum(len(record) for data in self.data.values() for record in data.values())
        self.weight = OVERHEAD * entries + records + sum(len(p.packed) for p in self.patches)
        self.weight += sum(step.weight for step in self.earlier)

    def edit(self) -> Edit:
        steps = (self, *self.earlier)
        strokes = [stroke for step in steps for stroke in step._strokes()]
        data = {cell: each for step in steps for cell, each in step.data.items()}
        return Edit(strokes, "none", data, self.carried)

    def _strokes(self) -> list[Stroke]:
        groups: defaultdict[Key, dict[Cell, int]] = defaultdict(dict)
        for cell, number in self.cells.items():
            groups[cell[0] >> 4, cell[1] >> 4][cell] = number
        strokes = [Stroke.of(*gathered(cells)) for cells in groups.values()]
        return strokes + [Stroke(patch.region, patch.numbers) for patch in self.patches]


class History:
    def __init__(self) -> None:
        self.undos: list[Step] = []  # the latest last, and likewise
        self.redos: list[Step] = []
        self.sweep: Step | None = None  # the step that an edit may continue

    def add(self, step: Step, *, continues: bool = False) -> None:
        if continues and self.undos[-1:] == [self.sweep]:
            last = self.undos.pop()
            step.earlier, last.earlier = [last, *last.earlier], []
            last.weigh()
        self.sweep = step
        self.redos.clear()
        self.keep(step, self.undos)

    def keep(self, step: Step, steps: list[Step]) -> None:
        step.weigh()
        steps.append(step)
        del steps[:-MOST_STEPS]
        excess = sum(each.weight for each in (*self.undos, *self.redos)) - MOST_BYTES
        while excess > 0 and len(steps) > 1:
            excess -= steps.pop(0).weight
