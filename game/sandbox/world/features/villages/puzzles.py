"""A tomb's puzzles. All that lasts of them is in their blocks, so nothing more is saved."""

from game.sandbox.content.goals import Looted
from game.sandbox.protocol.events import Burst, Sound, debris, notice
from game.sandbox.protocol.messages import message
from game.sandbox.voxels.arrays import DOWN, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.villages.inscriptions import Reading
from game.sandbox.world.features.villages.leads import structures_at
from game.sandbox.world.features.villages.loot import Coffer
from game.sandbox.world.realm import Behaviour, Realm, System
from game.sandbox.worldgen.structures.plot import Puzzle

PITCHES = (1, 9 / 8, 5 / 4, 3 / 2, 5 / 3)  # the five notes, as rates
NOTE_SECONDS = 0.8
VAULT = "vault_coffer"  # what goals know the deepest coffer of any tomb as


def _puzzle_at(realm: Realm, cell: Cell) -> Puzzle | None:
    puzzles = (each for tomb in structures_at(realm, cell) for each in tomb.puzzles)
    near = {cell, beside(cell, DOWN)}
    return next((p for p in puzzles if near & {*p.pieces, *p.door, p.stone}), None)


def _shut(realm: Realm, puzzle: Puzzle) -> list[Cell]:
    return [cell for cell in puzzle.door if realm.land.get(*cell).is_a("seals")]


def _open(realm: Realm, actor: Actor, puzzle: Puzzle) -> None:
    if door := _shut(realm, puzzle):
        realm.emit(*(debris(middle(cell), realm.land.get(*cell), 6) for cell in door))
        realm.set_blocks(dict.fromkeys(door, realm.blocks.air), actor)
        actor.emit(notice("seal_opens"), Sound("break", "stone", middle(door[0])), Sound("chime"))


def _check(realm: Realm, actor: Actor, puzzle: Puzzle, setting: str) -> None:
    if tuple(realm.land.get(*cell).props.get(setting) for cell in puzzle.pieces) == puzzle.answer:
        _open(realm, actor, puzzle)


class Riddle(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if puzzle := _puzzle_at(realm, cell):
            first = (message(f"element_{puzzle.answer[0]}"),) * (len(puzzle.pieces) == 5)
            text = message(f"riddle_{puzzle.riddle}", *first)
            actor.open(Reading(actor, cell, message("riddle_title"), text))
        return bool(puzzle)


class Dial(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        face = (state.props["face"] + 1) % state.block.props["face"]
        realm.set_block(cell, realm.blocks.changed(state, face=face), actor)
        actor.emit(Sound("place", state.block.sound, middle(cell), 0.6))
        if puzzle := _puzzle_at(realm, cell):
            _check(realm, actor, puzzle, "face")
        return True


class DipperLamp(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if not (puzzle := _puzzle_at(realm, cell)) or cell not in puzzle.pieces:
            return False
        place = puzzle.pieces.index(cell)
        for each in puzzle.pieces[max(0, place - 1) : place + 2]:
            if (lamp := realm.land.get(*each)).id == state.id:
                realm.set_block(each, realm.blocks.changed(lamp, lit=1 - lamp.props["lit"]), actor)
        actor.emit(Sound("toss", at=middle(cell)))
        _check(realm, actor, puzzle, "lit")
        return True


class Bells(System):
    def __init__(self, realm: Realm, saved: None) -> None:
        super().__init__(realm, saved)
        self.rung: dict[Puzzle, int] = {}  # notes of its tune, rightly, so far
        self.playing: dict[Puzzle, int] = {}  # the note that its chime sounds next


class TombBell(Behaviour):
    """The bells, and the chime that makes them sound their tune. Each flashes as it sounds."""

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if not (puzzle := _puzzle_at(realm, cell)) or cell not in puzzle.pieces:
            return False
        bells, place = realm.system(Bells), puzzle.pieces.index(cell)
        if cell == puzzle.pieces[-1]:
            bells.playing[puzzle] = bells.rung[puzzle] = 0
            actor.emit(Sound("note", "石磬", middle(cell)))
            realm.schedule(cell, 1.5 * NOTE_SECONDS)
            return True
        self._ring(realm, puzzle, place)
        rung = bells.rung.pop(puzzle, 0)
        if place != puzzle.answer[rung]:
            bells.rung[puzzle] = int(place == puzzle.answer[0])
            if _shut(realm, puzzle):
                actor.emit(notice("wrong_bell"))
        elif rung + 1 < len(puzzle.answer):
            bells.rung[puzzle] = rung + 1
        else:
            _open(realm, actor, puzzle)
        return True

    def due(self, realm: Realm, cell: Cell, state: State) -> None:
        playing = realm.system(Bells).playing
        if (puzzle := _puzzle_at(realm, cell)) and (note := playing.pop(puzzle, None)) is not None:
            self._ring(realm, puzzle, puzzle.answer[note])
            if note + 1 < len(puzzle.answer):
                playing[puzzle] = note + 1
                realm.schedule(cell, NOTE_SECONDS)

    def _ring(self, realm: Realm, puzzle: Puzzle, bell: int) -> None:
        at = middle(puzzle.pieces[bell])
        realm.emit(
            Sound("note", "编钟", at, 1.0, PITCHES[bell]), Burst(at, "plain #ffd86a", 14, 0.9, True)
        )


class SealedCoffer(Coffer):
    """Digging round the doors is no help."""

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        puzzles = (each for tomb in structures_at(realm, cell) for each in tomb.puzzles)
        if left := sum(bool(_shut(realm, puzzle)) for puzzle in puzzles):
            actor.emit(notice("coffer_sealed", left))
            return True
        actor.report(Looted(VAULT))
        return super().use(realm, actor, cell, state)
