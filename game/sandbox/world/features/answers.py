"""The console's slow questions, `count` and `locate`, and what they found."""

import logging
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from game.sandbox.protocol.events import Notice, notice
from game.sandbox.protocol.messages import Message, message
from game.sandbox.world.actor import Actor
from game.sandbox.world.realm import Realm, System

log = logging.getLogger(__name__)

Answer = tuple[object, Message]  # for a script's `state`, and for the player


class Answers(System):
    """In a shared world they are worked out on a thread, so that nobody else waits."""

    def __init__(self, realm: Realm, saved: None) -> None:
        super().__init__(realm, saved)
        self.given: defaultdict[str, dict[str, object]] = defaultdict(dict)
        self.closing = False  # long work on the thread gives up
        self._pool: ThreadPoolExecutor | None = None
        self._asked: dict[tuple[str, str], tuple[Actor, Future[Answer]]] = {}

    def forget(self, actor: Actor, key: str) -> None:
        self.given[actor.name][key] = None
        if earlier := self._asked.pop((actor.name, key), None):
            earlier[1].cancel()

    def ask(self, actor: Actor, key: str, work: Callable[[], Answer]) -> Message:
        """`work` must be safe on any thread."""
        if not self.realm.options.shared:
            self.given[actor.name][key], told = work()
            return told
        self._pool = self._pool or ThreadPoolExecutor(1, "answers")
        self._asked[actor.name, key] = actor, self._pool.submit(work)
        return message("looking_up")

    def owes(self, actor: Actor) -> bool:
        return any(name == actor.name for name, _ in self._asked)

    def update(self, *, wait: bool) -> None:
        for (name, key), (actor, future) in tuple(self._asked.items()):
            if not (wait or future.done()):
                continue
            del self._asked[name, key]
            if error := future.exception():  # a guest's question must not stop the host
                log.error("A question went unanswered", exc_info=error)
                actor.emit(notice("lookup_failed"))
            else:
                self.given[name][key], told = future.result()
                actor.emit(Notice(told))

    def close(self) -> None:
        if self._pool:
            self.closing = True
            self._asked.clear()
            self._pool.shutdown(cancel_futures=True)

    def describe(self, actor: Actor) -> dict[str, object]:
        return {"counted": None, "located": None, **self.given[actor.name]}
