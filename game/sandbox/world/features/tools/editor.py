"""Carries out a realm's edits in turn, and keeps each actor's history of them."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property

from game.sandbox.protocol.events import Edited, Notice, Sound
from game.sandbox.protocol.messages import Message, message
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.clips import LONGEST_SIDE, MOST_CELLS, Clip, Region
from game.sandbox.voxels.turning import flipped
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.console import RefusedError
from game.sandbox.world.features.tools import cell_data
from game.sandbox.world.features.tools.edits import Edit
from game.sandbox.world.features.tools.history import History, Step
from game.sandbox.world.features.tools.jobs import MOST_TRACKED, Job, Tables
from game.sandbox.world.realm import Realm, System

AT_ONCE, AT_ONCE_CHUNKS = 131_072, 25  # an edit no larger, on loaded land, needs no thread
MOST_WAITING = 32
SETTLED_A_FRAME, MOST_SETTLED = 500, 40_000  # blocks
CHUNK_EFFORT = 25  # looking through a chunk takes as long as settling so many blocks
WORKINGS = ("open", "on", "lit", "out", "thrown")  # opening a door is not an edit
Work = Iterator[None]  # it pauses until the next frame


def require_within_limits(region: Region) -> None:
    if region.too_large:
        raise RefusedError(message("edit_too_large", MOST_CELLS, LONGEST_SIDE))


class Editor(System):
    def __init__(self, realm: Realm, saved: None) -> None:
        super().__init__(realm, saved)
        self.histories: defaultdict[str, History] = defaultdict(History)
        self.mirrors: dict[str, tuple[int | None, int | None]] = {}  # as `Tools.mirror`
        self.clips: dict[str, Clip] = {}
        self.job: Job | None = None
        self._waiting: deque[Work] = deque()
        self._future: Future[None] | None = None
        self._noted = Step()
        realm.journal.on_note, realm.journal.on_close = self._note, self._end_command

    @cached_property
    def _tables(self) -> Tables:
        return Tables(self.realm)

    # Edits of many blocks

    def submit(self, actor: Actor, edit: Edit, done: Message | None = None) -> Message:
        """Returns what to tell them now. `done` by default says how many blocks changed."""

        def finish(step: Step, count: int) -> Message:
            if count or step.data:
                self.histories[actor.name].add(step)
            return done or (message("edit_done", count) if count else message("edit_idle"))

        return self._queue(actor, lambda: edit, finish)

    def undo(self, actor: Actor, *, redo: bool = False) -> Message:
        history, word = self.histories[actor.name], "redo" if redo else "undo"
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
        if len(self._waiting) >= MOST_WAITING:
            raise RefusedError(message("edits_busy"))
        answers: list[Message] = []
        answered = False

        def tell(answer: Message) -> None:
            actor.emit(Notice(answer)) if answered else answers.append(answer)

        self._waiting.append(self._work(actor, begin, finish, tell))
        self.update(wait=False)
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
        small = edit.volume <= AT_ONCE and len(keys) <= AT_ONCE_CHUNKS
        if at_once := small and all(key in loaded for key in keys):
            job.prepare(for_saving=False)
        else:
            pool = ThreadPoolExecutor(1, "edit")
            self._future = pool.submit(job.prepare, for_saving=True)
            pool.shutdown(wait=False)
            while not self._future.done():
                yield
            self._future.result()
        self.job = self._future = None
        if job.too_intricate and edit.settling != "none":
            tell(message("edit_too_intricate", MOST_TRACKED))
            return
        step = job.commit()
        tell(finish(step, job.count))
        if job.count:
            actor.emit(Sound("place", "wood"), *[Edited(actor.body.cell)] * at_once)
        if not at_once:
            yield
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
        for cell, made in cells:
            state = realm.land.get(*cell)
            if settling == "all" or (settling == "around" and not made):
                realm.disturb(cell)
            elif state.liquid or (state.block.support and realm.supported(cell, state)):
                realm.behaviour(state).disturbed(realm, cell, state)  # it flows, or grows
        self._noted, realm.journal.actor = outer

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
        if not new or new.id != old.id:
            data = cell_data.read(self.realm, cell)
            if data or not new:
                step.data.setdefault(cell, data)
            if data and new:
                cell_data.clear(self.realm, cell)

    def _end_command(self, actor: Actor) -> None:
        step = self._noted
        if not (step.cells or step.data):
            return
        if edited := [cell for cell, old in step.cells.items() if self._edited(cell, old)]:
            self._mirror(actor, edited)
        self._noted = Step()
        if edited or step.data:
            self.histories[actor.name].add(step)

    def _edited(self, cell: Cell, number: int) -> bool:
        old, new = self.realm.blocks.states[number], self.realm.land.get(*cell)
        changes = old.props.items() ^ new.props.items()
        return old.id != new.id or any(name not in WORKINGS for name, _ in changes)

    def _mirror(self, actor: Actor, cells: list[Cell]) -> None:
        realm, made = self.realm, {cell: self.realm.land.get(*cell) for cell in cells}
        images = dict(made)
        for axis, plane in enumerate(self.mirrors.get(actor.name, ())):
            for (x, y, z), state in tuple(images.items()) if plane is not None else ():
                image = (x, plane - y, z) if axis else (plane - x, y, z)
                images.setdefault(image, flipped(realm.blocks, state, axis))
        realm.set_blocks({c: state for c, state in images.items() if c not in made}, actor)
