"""What an import found, for the teacher to check and correct before it is taken."""

import bisect
from dataclasses import dataclass, field

from game.words.rules.entries import Entry


@dataclass(eq=False)
class Found:
    entry: Entry
    line: int = 0
    suggested_emoji: bool = False
    suggested_meaning: bool = False
    doubt: str = ""  # why it may have been misread
    left_out: str = ""  # what else its line held, such as an example
    source: str = ""  # its line

    def confirm(self, entry: Entry) -> None:
        """The teacher has looked at it, so nothing in it is a guess any more."""
        self.entry, self.doubt = entry, ""
        self.suggested_emoji = self.suggested_meaning = False


@dataclass(eq=False)
class Dropped:
    line: int
    text: str
    reason: str
    routine: bool = False  # a title, a header or a comment, rather than a fault
    attempt: Entry = field(default=Entry("", ""))  # where correcting it starts from


@dataclass
class Preview:
    found: list[Found] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    title: str = ""  # a name for the list

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(each.entry for each in self.found)

    def drop(self, found: Found) -> Dropped:
        self.found.remove(found)
        dropped = Dropped(
            found.line, found.entry.text(), "已删除，点一下可以恢复", True, found.entry
        )
        self.dropped.append(dropped)
        return dropped

    def restore(self, dropped: Dropped, entry: Entry) -> Found:
        self.dropped.remove(dropped)
        found = Found(entry, dropped.line, source=dropped.text)
        bisect.insort(self.found, found, key=lambda each: each.line)
        return found
