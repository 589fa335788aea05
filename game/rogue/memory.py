"""What Rogue stores: a game in progress for each mode, and the records."""

from game.engine.services import Services
from game.rogue.modes import Classic, ClassicGame, Mode, Rogue
from game.rogue.rules import records
from game.rogue.rules.content import load_content
from game.rogue.rules.records import Records
from game.rogue.rules.run import new_run
from game.rogue.rules.state import Run
from game.tetromino import plain

RECORDS = "rogue/records"


class Memory:
    def __init__(self, services: Services) -> None:
        self._profile, self._calendar = services.profile, services.calendar
        self._random = services.random("rogue")
        self.content = load_content()
        self.records = self._profile.load(RECORDS, Records) or Records()
        self.unfinished: dict[str, Mode] = {}
        if game := self._profile.load("rogue/classic", ClassicGame):
            self.unfinished["classic"] = Classic(self.content.rules, game)
        if run := self._profile.load("rogue/rogue", Run):
            known = self.content.upgrades  # one may since have been taken out of the content
            run.owned = {key: stacks for key, stacks in run.owned.items() if key in known}
            run.offer = run.offer if all(key in known for key in run.offer) else []
            self.unfinished["rogue"] = Rogue(self.content, run)
        self._announced = self._achievements()

    def begin(self, mode_id: str) -> Mode:
        """A new game. One that it replaces still counts, if it had scored."""
        if (old := self.unfinished.get(mode_id)) and old.play.score:
            self.finish(old)
        content, seed = self.content, self._random.getrandbits(64)
        if mode_id == "classic":
            game = ClassicGame(plain.new_game(content.rules, seed))
            self.unfinished[mode_id] = Classic(content.rules, game)
        else:
            self.unfinished[mode_id] = Rogue(content, new_run(content, seed))
        self.save()
        return self.unfinished[mode_id]

    def finish(self, mode: Mode) -> None:
        mode.measure_feats(self.records)
        records.count_result(self.records, mode.id, mode.result(self._calendar.now().date()))
        del self.unfinished[mode.id]
        self.save()

    def save(self) -> None:
        games: dict[str, object] = dict.fromkeys(("rogue/classic", "rogue/rogue"))
        for mode in self.unfinished.values():
            mode.measure_feats(self.records)
            games[f"rogue/{mode.id}"] = mode.saved
        self._profile.save(games | {RECORDS: self.records})

    def new_achievements(self) -> list[str]:
        before, self._announced = self._announced, self._achievements()
        return [name for name in self._announced if name not in before]

    def _achievements(self) -> list[str]:
        every = self.content.tuning.achievements.values()
        return [each.name for each in every if records.has_won(self.records, each)]
