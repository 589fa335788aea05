"""What Rogue stores: a game in progress for each mode, and the records."""

import msgspec
from msgspec import Struct

from game.engine.achievements import Achievement, Tracker, earned_ids
from game.engine.services import Services
from game.rogue.modes import Classic, ClassicGame, Mode, Rogue
from game.rogue.rules import codes, migration, records
from game.rogue.rules.content import load_content
from game.rogue.rules.records import Records
from game.rogue.rules.run import new_run
from game.rogue.rules.state import Run, Setup
from game.tetromino import plain

RECORDS, RUN, CLASSIC, CHOSEN = "rogue/records", "rogue/rogue", "rogue/classic", "rogue/chosen"


class Chosen(Struct):
    """What the player last set out with."""

    character: str = ""
    difficulty: int = 1


class SavedState:
    def __init__(self, services: Services) -> None:
        self._profile, self._calendar = services.profile, services.calendar
        self._random = services.random("rogue")
        self.content = load_content()
        self.records = self._profile.load(RECORDS, Records) or Records()
        self.unfinished: dict[str, Mode] = {}
        if game := self._profile.load(CLASSIC, ClassicGame):
            self.unfinished["classic"] = Classic(self.content.rules, game)
        if run := self._profile.load(RUN, Run):
            self._adopt(run)
        self.chosen = self._profile.load(CHOSEN, Chosen) or Chosen()
        if self.chosen.character not in self.content.characters:
            self.chosen.character = next(iter(self.content.characters))
        top = records.top_difficulty(self.records, self.content)
        self.chosen.difficulty = max(1, min(self.chosen.difficulty, top))
        self._tracker = Tracker(earned_ids(self.achievements()))

    def _adopt(self, run: Run) -> None:
        old = msgspec.json.decode(self._profile.read(RUN) or b"{}", type=migration.OldRun)
        migration.adopt(run, old, self.content)
        self.unfinished["rogue"] = mode = Rogue(self.content, run)
        if not run.number:
            self._number(run)
            if run.won:  # 0.1.0 counted a win only once its run had ended
                self.record(mode)

    def _number(self, run: Run) -> None:
        run.number = self.records.begun = self.records.begun + 1

    def begin_classic(self) -> Mode:
        game = ClassicGame(plain.new_game(self.content.rules, self._random.getrandbits(64)))
        self._give_up("classic")
        return self._begin(Classic(self.content.rules, game))

    def begin_run(self, shared: Setup | None = None, daily: str = "") -> Mode:
        """With the chosen character and difficulty, or as a seed code or the day has it."""
        self._give_up("rogue")
        seed, locked = self._random.randrange(1, codes.SEEDS), self.locked_cards
        setup = shared or Setup(seed, self.chosen.character, self.chosen.difficulty, locked)
        run = new_run(self.content, setup)
        run.shared, run.daily = bool(shared), daily
        self._number(run)
        self._profile.save({CHOSEN: self.chosen})
        return self._begin(Rogue(self.content, run))

    def begin_again(self, mode: Mode) -> Mode:
        """A shared run starts over as it was; any other gets a new seed."""
        if not isinstance(mode, Rogue):
            return self.begin_classic()
        run, today = mode.run, self._calendar.now().date().isoformat()
        return self.begin_run(run.setup if run.shared else None, today * (run.daily == today))

    @property
    def locked_cards(self) -> tuple[str, ...]:
        return records.locked_cards(self.records, self.content)

    def _give_up(self, mode_id: str) -> None:
        """A game that is replaced still counts, if it had scored."""
        if (old := self.unfinished.get(mode_id)) and old.play.score:
            self.finish(old)

    def _begin(self, mode: Mode) -> Mode:
        self.unfinished[mode.id] = mode
        self.save()
        return mode

    def record(self, mode: Mode) -> None:
        result = mode.result(self._calendar.now().date())
        if isinstance(mode, Rogue):
            records.record_run(self.records, mode.run, self.content, result)
        else:
            records.count_result(self.records, mode.id, result)
        mode.measure_feats(self.records)

    def finish(self, mode: Mode) -> None:
        self.record(mode)
        del self.unfinished[mode.id]
        self.save()

    def save(self) -> None:
        games: dict[str, object] = dict.fromkeys((CLASSIC, RUN))
        for mode in self.unfinished.values():
            mode.measure_feats(self.records)
            games[f"rogue/{mode.id}"] = mode.saved
        self._profile.save(games | {RECORDS: self.records})

    def new_achievements(self) -> list[Achievement]:
        return self._tracker.newly_earned(self.achievements())

    def achievements(self) -> list[Achievement]:
        return records.achievements(self.records, self.content)
