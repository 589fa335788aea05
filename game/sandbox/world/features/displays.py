"""Boards that are written on, and frames and shelves that show an item or a photo."""

from collections.abc import Mapping
from itertools import islice

from msgspec.structs import replace

from game.sandbox.common.bounds import SavedCell
from game.sandbox.common.displays import Display, board_of, open_photo
from game.sandbox.protocol.commands import HangPhoto, WriteSign
from game.sandbox.protocol.events import DisplayChanged, Sound, notice
from game.sandbox.protocol.views import FrameView, SignView
from game.sandbox.voxels.arrays import FACING_FACES, UP, Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.rays import Hit
from game.sandbox.world.actor import Actor, Window
from game.sandbox.world.realm import Behaviour, Feature, Realm, System

MOST_DISPLAYS, MOST_PHOTOS = 8192, 128  # in a realm
SEEN_WITHIN = 5  # chunks
SENT_AT_ONCE = 64
BLANKS = {"plaque": Display(), "couplet": Display(layout="down")}  # by shape
Saved = list[tuple[SavedCell, Display]]


class Displays(System):
    key, record, cell_record = "displays", Saved, Display

    def __init__(self, realm: Realm, saved: Saved | None) -> None:
        super().__init__(realm, saved)
        self.all = dict(saved or [])
        self._photos = {cell for cell, display in self.all.items() if display.photo}
        self._version = 0
        self._sent: dict[Actor, dict[Cell, Display]] = {}
        self._told: dict[Actor, object] = {}  # the version and the place for which they know all

    def cell_data(self) -> Mapping[Cell, Display]:
        return self.all

    def put_cell_data(self, cell: Cell, record: Display | None) -> None:
        """Past the limits, what is pasted is left blank."""
        self._version += 1
        self.all.pop(cell, None)
        self._photos.discard(cell)
        if record and not self._refusal(cell, record):
            self.all[cell] = record
            if record.photo:
                self._photos.add(cell)

    def _refusal(self, cell: Cell, display: Display) -> tuple[str, int] | None:
        if cell not in self.all and len(self.all) >= MOST_DISPLAYS:
            return "displays_full", MOST_DISPLAYS
        if display.photo and cell not in self._photos and len(self._photos) >= MOST_PHOTOS:
            return "photos_full", MOST_PHOTOS
        return None

    def change(self, actor: Actor, cell: Cell, display: Display | None) -> bool:
        """As one step that can be undone. False, with a notice, if there is no room for it."""
        if display and (refusal := self._refusal(cell, display)):
            actor.emit(notice(*refusal))
            return False
        self.realm.journal.note(cell)
        self.put_cell_data(cell, display)
        return True

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None:
        if old.id != new.id and (display := self.all.get(cell)):
            self.put_cell_data(cell, None)
            if display.stack:
                self.realm.drop(display.stack, middle(cell))

    def tick(self) -> None:
        for actor in [each for each in self._sent if each not in self.realm.actors]:
            del self._sent[actor]
            self._told.pop(actor, None)

    def tick_actor(self, actor: Actor) -> None:
        if not (self.all or self._version):
            return
        x, y = int(actor.body.x) >> 4, int(actor.body.y) >> 4
        if self._told.get(actor) == (self._version, x, y):
            return
        sent = self._sent.setdefault(actor, {})
        near = {
            cell: display
            for cell, display in self.all.items()
            if abs((cell[0] >> 4) - x) <= SEEN_WITHIN and abs((cell[1] >> 4) - y) <= SEEN_WITHIN
        }
        for cell in sent.keys() - near.keys():
            del sent[cell]
            actor.emit(DisplayChanged(cell, None))
        news = (cell for cell, display in near.items() if sent.get(cell) is not display)
        for cell in (batch := list(islice(news, SENT_AT_ONCE))):
            sent[cell] = near[cell]
            actor.emit(DisplayChanged(cell, near[cell]))
        if len(batch) < SENT_AT_ONCE:
            self._told[actor] = self._version, x, y

    def describe(self, actor: Actor) -> dict[str, object]:
        return {
            "displays": [
                {
                    "cell": list(cell),
                    "text": each.text,
                    "item": each.stack and each.stack.item,
                    "photo": bool(each.photo),
                }
                for cell, each in sorted(self.all.items())
            ]
        }

    def snapshot(self) -> Saved:
        return list(self.all.items())


class _DisplayWindow(Window):
    def __init__(self, realm: Realm, cell: Cell) -> None:
        self.realm, self.cell, self._state = realm, cell, realm.land.get(*cell)

    def usable(self) -> bool:
        return self.realm.land.get(*self.cell).id == self._state.id


class SignWindow(_DisplayWindow):
    def view(self) -> SignView:
        written, cells = self.realm.system(Displays).all, board_of(self.realm.land, self.cell)
        blank = BLANKS.get(self._state.block.shape, Display(ink="black"))
        it = next((written[cell] for cell in cells if cell in written), blank)
        return SignView(self._state.id, it.text, it.layout, it.ink)


class FrameWindow(_DisplayWindow):
    def view(self) -> FrameView:
        it = self.realm.system(Displays).all.get(self.cell, Display())
        return FrameView(bool(it.photo), it.span)


class Hung(Behaviour):
    """It needs no support, so that a long board can span a doorway."""

    def plan(
        self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit
    ) -> dict[Cell, State]:
        on_wall = hit.face < UP and not hit.state.block.replaceable
        props = {
            "facing": FACING_FACES.index(hit.face) if on_wall else (actor.motion.facing + 2) % 4
        }
        if "wall" in state.props:
            props["wall"] = int(on_wall)
        if hit.state.id == state.id:
            props = {name: hit.state.props[name] for name in props}
        return {cell: realm.blocks.changed(state, **props)}


class Sign(Hung):
    def answers(self, actor: Actor, state: State) -> bool:
        """More of a board that joins, laid at its edge, makes it longer."""
        on_face = actor.hit and actor.hit.face == FACING_FACES[state.props.get("facing", 0)]
        return bool(on_face) or not (state.shape.fits and actor.item.block == state.id)

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if answers := self.answers(actor, state):
            actor.open(SignWindow(realm, cell))
        return answers


class Shelf(Hung):
    def answers(self, actor: Actor, state: State) -> bool:
        return actor.item.block != state.id

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        displays, held = realm.system(Displays), actor.character.held
        shown = displays.all.get(cell, Display())
        if not self.answers(actor, state):
            return False
        if shown.stack:
            displays.change(actor, cell, None)
            actor.give(shown.stack)
            actor.emit(Sound("pickup"))
        elif held.stack and not shown.photo:
            if displays.change(actor, cell, Display(stack=replace(held.stack, count=1))):
                held.take(0 if actor.character.creative else 1)
                actor.emit(Sound("place", "wood", middle(cell)))
        elif state.block.behaviour == "frame":
            actor.open(FrameWindow(realm, cell))
        else:
            actor.emit(notice("shelf_empty"))
        return True


def _write(realm: Realm, actor: Actor, command: WriteSign) -> None:
    if not (isinstance(window := actor.window, SignWindow) and window.usable()):
        return
    text = "".join(filter(str.isprintable, " ".join(command.text.split()))).strip()
    display = Display(text, command.layout, command.ink) if text else None
    # Every cell has the words, so that they outlast any one of them.
    if all(
        realm.system(Displays).change(actor, c, display) for c in board_of(realm.land, window.cell)
    ):
        actor.emit(Sound("place", "cloth", middle(window.cell)))


def _hang(realm: Realm, actor: Actor, command: HangPhoto) -> None:
    if not (isinstance(window := actor.window, FrameWindow) and window.usable()):
        return
    displays = realm.system(Displays)
    shown = displays.all.get(window.cell, Display())
    if command.photo and not open_photo(command.photo):
        actor.emit(notice("photo_unreadable"))
    elif not shown.stack:  # someone else may have filled it meanwhile
        photo = shown.photo if command.photo is None else command.photo
        displays.change(
            actor, window.cell, Display(photo=photo, span=command.span) if photo else None
        )


FEATURE = Feature(
    [Displays],
    {"sign": Sign(), "frame": Shelf(), "shelf": Shelf()},
    handlers={WriteSign: _write, HangPhoto: _hang},
)
