"""What the handheld stores: the game in progress and the records, always written together."""

from game.engine.achievements import Tracker, earned_ids
from game.engine.content import load_config
from game.engine.services import Services
from game.handheld.rules.records import Records, Rewards, Skin, prizes, worn
from game.tetromino.play import Phase, Play

RUN, RECORDS = "handheld/run", "handheld/records"


class SavedState:
    def __init__(self, services: Services) -> None:
        self._profile, self._settings = services.profile, services.settings
        self.rewards = load_config("handheld/rewards.toml", Rewards)
        self.records = self._profile.load(RECORDS, Records) or Records()
        self.play = self._profile.load(RUN, Play)
        self._tracker = Tracker(earned_ids(prizes(self.records, self.rewards)))

    @property
    def unfinished(self) -> bool:
        return self.play is not None and self.play.phase is not Phase.OVER

    def save(self) -> None:
        self._profile.save({RUN: self.play if self.unfinished else None, RECORDS: self.records})

    def skin(self, part: str) -> Skin:
        return worn(self.records, self.rewards, part, self._settings.choice(f"handheld.{part}"))

    def new_prizes(self) -> list[str]:
        return [
            each.title for each in self._tracker.newly_earned(prizes(self.records, self.rewards))
        ]

    def erase_best(self) -> None:
        self.records.best = 0

    def erase_leaderboard(self) -> None:
        self.records.recent = []

    def erase_achievements(self) -> None:
        self.records.progress = {}

    def erase_all(self) -> None:
        self.records, self.play = Records(), None
        self._settings.reset("handheld.")
