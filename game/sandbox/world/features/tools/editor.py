"""Carries out a realm's edits in turn, and keeps each actor's history of them."""

from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property, partial
from typing import Any, TypeVar

from game.sandbox.protocol.events import Edited, Notice, Sound
from game.sandbox.protocol.messages import Message, message
from game.sandbox.protocol.tools import Planes, ToolsChanged
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.clips import Clip, Region
from game.sandbox.voxels.joins import joins, rejoin
from game.sandbox.voxels.turning import flipped
from game.sandbox.world.actor import Actor
from game.sandbox.world.arrivals import unbury
from game.sandbox.world.features.building import Pair
from game.sandbox.world.features.console import RefusedError
from game.sandbox.world.features.tools import cell_data
from game.sandbox.world.features.tools.edits import Edit
from game.sandbox.world.features.tools.history import History, Step
from game.sandbox.world.features.tools.jobs import MOST_TRACKED, Job, Tables
from game.sandbox.world.realm import Realm, System

AT_ONCE, AT_ONCE_CHUNKS = 131_072, 25  # an edit no larger, on loaded land, needs no thread
MOST_WAITING = 32
SETTLED_A_FRAME, MOST_SETTLED = 200, 40_000  # blocks
CHUNK_EFFORT = 10  # looking through a chunk takes as long as settling so many blocks
WORKINGS = ("open", "on", "lit", "out", "thrown")  # opening a door is not an edit
T = TypeVar("T")
Work = Iterator[None]  # it pauses until the next frame


class Editor(System):
    def __init__(self, realm: Realm, saved: None) -> None:
        super().__init__(realm, saved)
        self._histories: defaultdict[tuple[str, str], History] = defaultdict(History)
        self.mirrors: defaultdict[str, Planes] = defaultdict(lambda: (None, None))
        self.clips: dict[str, tuple[Clip, Region | None]] = {}  # with where it is moved from
        self.job: Job | None = None
        self._waiting: deque[Work] = deque()
        self._future: Future[Any] | None = None
        self._noted = Step()
        realm.journal.on_note, realm.journal.on_close = self._note, self._end_command

    @cached_property
    def _tables(self) -> Tables:
        return Tables(self.realm)

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def history(self, actor: Actor) -> History:
        """One for each mode, so that in survival only the console's own edits can be undone."""
        return self._histories[actor.name, actor.character.mode]

    def show(self, actor: Actor) -> ToolsChanged | None:
        if not actor.character.creative:
            return None
        history, mirror = self.history(actor), self.mirrors[actor.name]
        percent = int(100 * self.job.progress) if self.job else None
        return ToolsChanged(len(history.undos), len(history.redos), mirror, percent)

    def describe(self, actor: Actor) -> dict[str, object]:
        history = self.history(actor)
        return {"undos": len(history.undos), "redos": len(history.redos)}

    # Edits of many blocks

    def later(self, begin: Callable[[], Callable[[], T]], then: Callable[[T], object]) -> None:
        """In its turn among the edits, run what `begin` returns on a thread."""

        def work() -> Work:
            then((yield from self._on_thread(begin())))

        self._enqueue(work())

    def _on_thread(self, work: Callable[[], T]) -> Generator[None, None, T]:
        pool = ThreadPoolExecutor(1, "edit")
        self._future = future = pool.submit(work)
        pool.shutdown(wait=False)
        while not future.done():
            yield
        self._future = None
        return future.result()

    def _enqueue(self, work: Work) -> None:
        if len(self._waiting) >= MOST_WAITING:
            raise RefusedError(message("edits_busy"))
        self._waiting.append(work)
        self.update(wait=False)

    def submit(self, actor: Actor, edit: Edit, done: Message | None = None) -> Message:
        """Returns what to tell them now. `done` by default says how many blocks changed."""
        history = self.history(actor)  # of the mode that they are in now

        def finish(step: Step, count: int) -> Message:
            if count or step.data:
                history.add(step, continues=edit.continues)
            elif not edit.continues:
                history.sweep = None
            return done or (message("edit_done", count) if count else message("edit_idle"))

        return self._queue(actor, lambda: edit, finish)

    def undo(self, actor: Actor, *, redo: bool = False) -> Message:
        history, word = self.history(actor), "redo" if redo else "undo"
        source, target = (history.redos, history.undos) if redo else (history.undos, history.redos)
        taken: list[Step] = []

        def begin() -> Edit:
            if not source:
                raise RefusedError(message(f"nothing_to_{word}"))
            taken.append(source[-1])
            return taken[0].edit()

        def finish(step: Step, count: int) -> Message:
            source[:] = [each for each in source if each is not taken[0]]
            history.keep(step, target)
            return message(f"{word}_done", len(source))

        return self._queue(actor, begin, finish)

    def _queue(
        self, actor: Actor, begin: Callable[[], Edit], finish: Callable[[Step, int], Message]
    ) -> Message:
        answers: list[Message] = []
        answered = False

        def tell(answer: Message) -> None:
            actor.emit(Notice(answer)) if answered else answers.append(answer)

        self._enqueue(self._work(actor, begin, finish, tell))
        answered = True
        return answers[0] if answers else message("edit_begun")

    def _work(
        self,
        actor: Actor,
        begin: Callable[[], Edit],
        finish: Callable[[Step, int], Message],
        tell: Callable[[Message], None],
    ) -> Work:
        try:
            edit = begin()
        except RefusedError as refusal:
            tell(refusal.answer)
            return
        self.job = job = Job(self.realm, edit, self._tables)
        keys, loaded = edit.chunks, self.realm.land.chunks
        small = edit.volume <= AT_ONCE and len(keys) <= AT_ONCE_CHUNKS and not edit.slow
        if at_once := small and all(key in loaded for key in keys):
            job.prepare(for_saving=False)
        else:
            yield from self._on_thread(partial(job.prepare, for_saving=True))
        self.job = None
        if job.too_intricate and edit.settling != "none":
            tell(message("edit_too_intricate", MOST_TRACKED))
            return
        step = job.commit()
        unbury(self.realm, job.changed)
        tell(finish(step, job.count))
        if job.count:
            actor.emit(Sound("place", "wood"), *[Edited(actor.body.cell)] * at_once)
        if not at_once:
            yield
        yield from job.report_the_rest()
        yield from self._settle(actor, job, step)
        step.weigh()

    def _settle(self, actor: Actor, job: Job, step: Step) -> Work:
        """Fences join, water flows and torches fall. All that belongs to the same step."""
        effort = total = 0
        for cells in job.unsettled():
            effort += CHUNK_EFFORT
            for start in range(0, max(1, len(cells)), SETTLED_A_FRAME):
                if effort >= SETTLED_A_FRAME:
                    effort = 0
                    yield
                batch = cells[start : start + SETTLED_A_FRAME]
                self._disturb(actor, job, step, batch)
                effort, total = effort + len(batch), total + len(batch)
                if total > MOST_SETTLED:
                    return

    def _disturb(self, actor: Actor, job: Job, step: Step, cells: list[tuple[Cell, bool]]) -> None:
        realm, settling = self.realm, job.edit.settling
        outer = self._noted, realm.journal.actor
        self._noted, realm.journal.actor = step, actor
        if settling == "all":
            pieces = [cell for cell, made in cells if made and joins(realm.land.get(*cell))]
            realm.set_blocks(rejoin(realm.blocks, realm.land.get, pieces))
        for cell, made in cells:
            state = realm.land.get(*cell)
            if state.block.behaviour == "falling" and not job.edit.loosens:
                continue
            if settling != "none" and not made and self._lost_its_half(job, cell, state):
                realm.set_block(cell, realm.blocks.air)
            elif settling == "all" or (settling == "around" and not made):
                realm.disturb(cell)
            elif state.liquid or (state.block.support and realm.supported(cell, state)):
                realm.behaviour(state).disturbed(realm, cell, state)  # it flows, or grows
        self._noted, realm.journal.actor = outer

    def _lost_its_half(self, job: Job, cell: Cell, state: State) -> bool:
        """Of a door or a bed that the edit's edge went through."""
        kind = self.realm.behaviour(state)
        other = kind.partner(cell, state) if isinstance(kind, Pair) else None
        return bool(other and job.changed(other) and self.realm.land.get(*other).id != state.id)

    def update(self, *, wait: bool) -> None:
        while self._waiting:
            if wait and self._future:
                self._future.result()
            if next(self._waiting[0], self) is self:
                self._waiting.popleft()
            elif not wait:
                break

    def close(self) -> None:
        if self.job and self._future:
            self.job.cancelled = True
            self._future.result()

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None:
        if self.job:
            self.job.stale.add((cell[0] >> 4, cell[1] >> 4))

    # Edits by hand

    def _note(self, cell: Cell, new: State | None) -> None:
        """What a chest held goes into the step, instead of spilling to be picked up as well."""
        old, step = self.realm.land.get(*cell), self._noted
        if new:
            step.cells.setdefault(cell, old.number)
        if self.realm.journal.keeps_contents and (not new or new.id != old.id):
            data = cell_data.read(self.realm, cell)
            if data or not new:
                step.data.setdefault(cell, data)
            if data and new:
                cell_data.clear(self.realm, cell)

    def _end_command(self, actor: Actor) -> None:
        step = self._noted
        if not (step.cells or step.data):
            return
        edited = [cell for cell, old in step.cells.items() if self._edited(cell, old)]
        if edited and actor.character.creative:
            self._mirror(actor, edited)
        self._noted = Step()
        if edited or step.data:
            self.history(actor).add(step)

    def _edited(self, cell: Cell, number: int) -> bool:
        old, new = self.realm.blocks.states[number], self.realm.land.get(*cell)
        changes = old.props.items() ^ new.props.items()
        return old.id != new.id or any(name not in WORKINGS for name, _ in changes)

    def _mirror(self, actor: Actor, cells: list[Cell]) -> None:
        realm, made = self.realm, {cell: self.realm.land.get(*cell) for cell in cells}
        images = dict(made)
        for axis, plane in enumerate(self.mirrors[actor.name]):
            if plane is None:
                continue
            for (x, y, z), state in tuple(images.items()):
                image = (x, plane - y, z) if axis else (plane - x, y, z)
                images.setdefault(image, flipped(realm.blocks, state, axis))
        changes = {cell: state for cell, state in images.items() if cell not in made}
        realm.set_blocks(changes, actor)
        realm.set_blocks(rejoin(realm.blocks, realm.land.get, changes), actor)
