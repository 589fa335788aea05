"""The console's slow questions, `count` and `locate`, and what they found."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from game.sandbox.common.worker import URGENT_DISTANCE, Worker
from game.sandbox.protocol.events import Notice
from game.sandbox.protocol.messages import Message, message
from game.sandbox.world.actor import Actor
from game.sandbox.world.realm import Realm, System

log = logging.getLogger(__name__)

Answer = tuple[object, Message]  # for a script's `state`, and for the player
Steps = Iterator[Answer | None]  # None after each short piece of work, and then the answer
TURN = 0.005  # seconds of work, after which no further step is begun


@dataclass(eq=False)
class _Question:
    actor: Actor
    key: str
    steps: Steps
    turns: int = 0


def _take_turn(question: _Question) -> tuple[_Question, Answer | None]:
    end = time.thread_time() + TURN
    try:
        while not (answer := next(question.steps)) and time.thread_time() < end:
            pass
    except Exception:  # a guest's question must not stop the host
        log.exception("A question went unanswered")
        answer = None, message("lookup_failed")
    return question, answer


class Answers(System):
    """In a shared world they take turns on a thread, which rests so that the ticks keep time."""

    def __init__(self, realm: Realm, saved: None) -> None:
        super().__init__(realm, saved)
        self.given: defaultdict[str, dict[str, object]] = defaultdict(dict)
        self._worker: Worker[_Question, tuple[_Question, Answer | None]] | None = None
        self._asked: list[_Question] = []

    def forget(self, actor: Actor, key: str) -> None:
        self.given[actor.name][key] = None
        self._asked = [each for each in self._asked if (each.actor, each.key) != (actor, key)]

    def ask(self, actor: Actor, key: str, steps: Steps) -> Message:
        """`steps` must be safe on any thread."""
        if not self.realm.options.shared:
            self.given[actor.name][key], told = next(filter(None, steps))
            return told
        self._worker = self._worker or Worker("answers", _take_turn)
        self._asked.append(_Question(actor, key, steps))
        return message("looking_up")

    def owes(self, actor: Actor) -> bool:
        return any(each.actor is actor for each in self._asked)

    def update(self, *, wait: bool) -> None:
        """`wait` is a host's script, which does not wait for its guests."""
        while worker := self._worker:
            self._asked = [each for each in self._asked if each.actor in self.realm.actors]
            awaited = [each for each in self._asked if wait and each.actor.role == "host"]
            worker.schedule(
                [(URGENT_DISTANCE + each.turns, each) for each in awaited or self._asked]
            )
            for question, answer in worker.results(wait=bool(awaited)):
                question.turns += 1
                if answer and question in self._asked:
                    self._asked.remove(question)
                    self.given[question.actor.name][question.key] = answer[0]
                    question.actor.emit(Notice(answer[1]))
            if not awaited:
                break

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def describe(self, actor: Actor) -> dict[str, object]:
        return {"counted": None, "located": None, **self.given[actor.name]}
