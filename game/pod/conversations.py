"""The conversations, which go on while the player is elsewhere on the device."""

from typing import Protocol, TypeVar

from game.engine.content import load_config
from game.pod.rules.chats import Chat, Thread

T = TypeVar("T")

TYPING_SECONDS, SECONDS_A_CHARACTER = 0.6, 0.035
UNWATCHED_SECONDS = 4.0  # more for each line, so that banners do not tumble over one another


class Device(Protocol):
    """What the conversations ask of the system."""

    def load(self, key: str, record: type[T]) -> T | None: ...

    def save(self, key: str, value: object) -> None: ...

    def notify(self, app: str, link: str, title: str, text: str) -> None: ...

    def dismiss(self, app: str | None = None, link: str | None = None) -> None: ...

    def chime(self, name: str, rate: float = 1) -> None: ...


class Conversations:
    def __init__(self, system: Device) -> None:
        self._system = system
        self.chats = load_config("pod/chats.toml", dict[str, Chat])
        saved = system.load("messages", dict[str, Thread]) or {}
        self.threads = {
            name: saved[name]
            if name in saved and saved[name].beat in chat.beats
            else Thread().restart(chat)
            for name, chat in self.chats.items()
        }
        self._typed: dict[str, float] = {}  # seconds spent on each line that is on its way
        self._watched: str | None = None
        if not saved:
            self._announce(next(iter(self.chats)))
            self.store()

    @property
    def unread(self) -> int:
        return sum(thread.unread for thread in self.threads.values())

    def store(self) -> None:
        self._system.save("messages", self.threads)

    def watch(self, name: str) -> None:
        """Called each step by the conversation that is on screen."""
        self._watched = name
        if self.threads[name].unread:
            self.threads[name].unread = False
            self._system.dismiss("messages", name)
            self.store()

    def step(self, dt: float) -> None:
        watched, self._watched = self._watched, None
        for name, thread in self.threads.items():
            if (line := thread.incoming(self.chats[name])) is None:
                continue
            self._typed[name] = self._typed.get(name, 0) + dt
            needed = TYPING_SECONDS + SECONDS_A_CHARACTER * len(line)
            if self._typed[name] >= needed + UNWATCHED_SECONDS * (name != watched):
                del self._typed[name]
                thread.receive(self.chats[name])
                thread.unread = name != watched
                self.store()
                if thread.unread:
                    self._announce(name)
                else:
                    self._system.chime("received")

    def _announce(self, name: str) -> None:
        self._system.notify(
            "messages", name, self.chats[name].name, self.threads[name].lines[-1][1]
        )
