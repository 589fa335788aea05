"""What the game keeps in the profile, apart from rounds and records: lists, looks and choice."""

import msgspec
from msgspec.structs import replace

from game.engine.saves.storage import Store
from game.words.rules.dealer import Choice
from game.words.rules.entries import Entry
from game.words.rules.library import CUSTOM, NORMAL
from game.words.rules.lists import FIRST_LIST, Count, Draft, Looks, Size, WordList, unused_name
from game.words.rules.palette import Palette

LISTS, LOOKS, CHOICE, EDITING = "words/lists/", "words/looks", "words/choice", "words/editing"
OLD_DESIGN, OLD_DRAFT = "words/design", "words/draft"


class OldDesign(msgspec.Struct):
    """Version 0.1.0's one list, together with the looks."""

    own_entries: tuple[Entry, ...] | None = None
    size: Size = 8
    count: Count = 5
    palette: Palette = Palette()
    timer: bool = True

    def as_draft(self, number: int) -> Draft:
        words = WordList(own_entries=self.own_entries, size=self.size, count=self.count)
        return Draft(number, words, Looks(self.palette, self.timer))


class Shelf:
    """There is always a list: until the teacher makes one, it holds the default pack."""

    def __init__(self, profile: Store) -> None:
        self._profile = profile
        self._migrate()
        stored = {number: profile.load(f"{LISTS}{number}", WordList) for number in self._numbers()}
        self.lists = {number: words for number, words in stored.items() if words}
        self.lists = self.lists or {FIRST_LIST: WordList()}
        self.looks = profile.load(LOOKS, Looks) or Looks()
        self.choice = profile.load(CHOICE, Choice) or Choice()

    def choose(self, choice: Choice) -> None:
        """A list remembers the level at which it was last chosen."""
        self.choice = choice
        self._profile.save({CHOICE: choice})
        if choice.pack == CUSTOM and self.lists[choice.number].level != choice.level:
            self.put(choice.number, replace(self.lists[choice.number], level=choice.level))

    def put(self, number: int, words: WordList) -> None:
        self.lists[number] = words
        self._profile.save({f"{LISTS}{number}": words})

    def add(self, words: WordList) -> int:
        """Under a name that is not taken. It takes the place of a list that was never used."""
        unused = list(self.lists.values()) == [WordList()]
        number = min(self.lists) if unused else max(self.lists) + 1
        taken = {each.name for each in self.lists.values() if not unused}
        self.put(number, replace(words, name=unused_name(words.name, taken)))
        return number

    def delete(self, number: int) -> None:
        del self.lists[number]
        self._profile.save({f"{LISTS}{number}": None})
        if not self.lists:
            self.lists[FIRST_LIST] = WordList()
        if self.choice.number == number:
            pack = Choice().pack if self.choice.pack == CUSTOM else self.choice.pack
            self.choose(Choice(pack, self.choice.level, min(self.lists)))

    def saved(self, number: int) -> Draft:
        return Draft(number, self.lists[number], self.looks)

    def draft(self) -> Draft:
        """The editor's changes that were never applied, or else the list last chosen."""
        draft = self._profile.load(EDITING, Draft)
        if draft and self.lists.get(draft.number, WordList("")).name != draft.words.name:
            # An imported profile's lists were numbered afresh: the draft must not replace another.
            draft = replace(draft, number=self.add(draft.words))
            draft = replace(draft, words=self.lists[draft.number])
            self.keep_draft(draft)
        return draft or self.saved(self.choice.number)

    def keep_draft(self, draft: Draft | None) -> None:
        unchanged = not draft or draft == self.saved(draft.number)
        self._profile.save({EDITING: None if unchanged else draft})

    def commit(self, draft: Draft) -> None:
        self.lists[draft.number], self.looks = draft.words, draft.looks
        self._profile.save(_records(draft) | {EDITING: None})

    def _numbers(self) -> list[int]:
        suffixes = (key.removeprefix(LISTS) for key in self._profile.keys(LISTS))
        return sorted(int(each) for each in suffixes if each.isdecimal() and len(each) < 10)

    def _migrate(self) -> None:
        """In one transaction, so that a crash leaves either the old records or the new."""
        profile, records = self._profile, dict[str, object]()
        design, draft = (profile.load(key, OldDesign) for key in (OLD_DESIGN, OLD_DRAFT))
        number = max(self._numbers(), default=FIRST_LIST - 1) + 1
        if design or draft:
            records |= _records((design or OldDesign()).as_draft(number))
            records |= {
                EDITING: draft and draft.as_draft(number),
                OLD_DESIGN: None,
                OLD_DRAFT: None,
            }
            choice = profile.load(CHOICE, Choice) or Choice()
            level = NORMAL if choice.pack == CUSTOM else choice.level  # a list had no level then
            profile.save(records | {CHOICE: Choice(choice.pack, level, number)})


def _records(draft: Draft) -> dict[str, object]:
    return {f"{LISTS}{draft.number}": draft.words, LOOKS: draft.looks}
