"""A guest's moves between slots, shown before the host has had them.

What shows is always the host's last word with the unanswered moves done over it, by the world's
own rules. Nothing else is kept, so a wrong guess is gone with the answer.
"""

from collections import deque

from msgspec.structs import replace

from game.sandbox.common.inventory import slots
from game.sandbox.protocol import commands as c
from game.sandbox.protocol.events import Status, WindowChanged
from game.sandbox.protocol.views import AnyWindow, ChestView, FurnaceView, MachineView
from game.sandbox.storage.character import Character, SavedActor
from game.sandbox.world.actor import Actor, Window
from game.sandbox.world.features.bag import slot_of
from game.sandbox.world.features.containers import STORES, Container, Containers
from game.sandbox.world.features.machines.ports import mill_slots
from game.sandbox.world.realm import Realm

SLOT_MOVES = (
    *(c.ClickSlot, c.SplitSlot, c.PutBack, c.QuickMove, c.SwapSlots, c.Toss, c.Tidy),
    *(c.TakeAll, c.StoreAll, c.TakeItem, c.SetSlots, c.CloseWindow),
)


class _WindowCopy(Window):
    def __init__(self, realm: Realm, view: AnyWindow) -> None:
        self._view = view
        if not isinstance(view, ChestView):
            return
        box = Container((0, 0, 0), list(view.contents))
        self.slots, box.station = slots(box.contents), view.block
        if isinstance(view, FurnaceView) and len(self.slots) == 3:
            self.slots = realm.system(Containers).furnace_slots(box)
        elif isinstance(view, MachineView) and view.ground is not None and len(self.slots) == 2:
            self.slots = mill_slots(realm, box)
        elif block := realm.blocks.declared.get(view.block):
            self.tidies = block.behaviour in STORES

    def view(self) -> AnyWindow:
        if isinstance(self._view, ChestView):
            return replace(self._view, contents=tuple(slot.stack for slot in self.slots))
        return self._view


class SlotGuesses:
    def __init__(self) -> None:
        self._unanswered: deque[tuple[int, c.Command]] = deque()
        self._basis: object = None  # of `_guess`
        self._guess: tuple[Status, WindowChanged] | None = None

    def note(self, command: c.Command, number: int) -> None:
        if isinstance(command, SLOT_MOVES):
            self._unanswered.append((number, command))

    def over(
        self, realm: Realm, status: Status, window: WindowChanged, applied: int
    ) -> tuple[Status, WindowChanged]:
        """`status` and `window` are the host's, after so many commands as `applied`."""
        moves = self._unanswered
        while moves and moves[0][0] <= applied:
            moves.popleft()
        if not moves:
            return status, window
        basis = status, window, moves[0][0], moves[-1][0]
        if not self._guess or basis != self._basis:
            self._basis, self._guess = basis, self._replay(realm, status, window)
        return self._guess

    def _replay(
        self, realm: Realm, status: Status, window: WindowChanged
    ) -> tuple[Status, WindowChanged]:
        me = Character((0, 0, 0), status.mode, selected=status.selected, carried=[status.cursor])
        me.bag[:], me.worn[:] = status.bag, status.worn
        actor = Actor("", SavedActor(me, me.home), realm.items)  # in no realm, so nobody hears it
        actor.window = _WindowCopy(realm, window.view) if window.view else None
        actor.windows_opened = window.number
        for _, command in self._unanswered:
            if isinstance(command, c.Toss):  # what falls is the host's to show
                slot_of(actor, command.slot).take(command.count)
            else:
                realm.rules.handlers[type(command)](realm, actor, command)
        return (
            replace(status, bag=tuple(me.bag), worn=tuple(me.worn), cursor=me.carried[0]),
            replace(window, view=actor.window.view() if actor.window else None),
        )
