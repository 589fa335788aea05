"""Branching conversations, and how far the player is in one."""

import msgspec

from game.engine.bounds import Tally

START = "start"


class Beat(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the other side says; then the player's replies, each naming the beat it leads to."""

    say: tuple[str, ...]
    replies: dict[str, str] = {}
    ending: str = ""


class Chat(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    avatar: str
    color: str
    beats: dict[str, Beat]

    def __post_init__(self) -> None:
        named = {START}.union(*(beat.replies.values() for beat in self.beats.values()))
        if named != set(self.beats):
            raise ValueError(f"missing or unreachable beats: {sorted(named ^ set(self.beats))}")
        if any(bool(beat.replies) == bool(beat.ending) for beat in self.beats.values()):
            raise ValueError("a beat has either replies or an ending")

    @property
    def endings(self) -> set[str]:
        return {beat.ending for beat in self.beats.values() if beat.ending}


class Thread(msgspec.Struct):
    lines: list[tuple[bool, str]] = []  # whether it is the player's, and its text
    beat: str = START
    said: Tally = 0  # of that beat's lines
    unread: bool = True
    endings: set[str] = set()

    def restart(self, chat: Chat) -> "Thread":
        self.lines, self.beat, self.said = [], START, 0
        while self.incoming(chat):
            self.receive(chat)
        return self

    def incoming(self, chat: Chat) -> str | None:
        """The line that the other side is typing."""
        return next(iter(chat.beats[self.beat].say[self.said :]), None)

    def receive(self, chat: Chat) -> None:
        beat = chat.beats[self.beat]
        self.lines.append((False, beat.say[self.said]))
        self.said += 1
        if beat.ending and not self.incoming(chat):
            self.endings.add(beat.ending)

    def reply(self, chat: Chat, text: str) -> None:
        self.lines.append((True, text))
        self.beat, self.said = chat.beats[self.beat].replies[text], 0
