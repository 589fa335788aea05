"""What screens may ask of the game that holds them. Only that game knows the world itself."""

from pathlib import Path

from game.engine.game import Game
from game.engine.jobs import Progress
from game.sandbox.storage.worlds import Entry, Meta, Worlds


class Host(Game):
    worlds: Worlds
    latest: Entry | None  # the world that 继续游戏 opens

    def find_latest(self) -> None:
        raise NotImplementedError

    def create_world(self, meta: Meta) -> None:
        raise NotImplementedError

    def open_world(self, path: Path) -> None:
        raise NotImplementedError

    def try_world(self, file: Path, progress: Progress) -> None:
        """Raises UnplayableError unless it can be played."""
        raise NotImplementedError

    def save_by_hand(self) -> None:
        raise NotImplementedError

    def leave_world(self) -> None:
        raise NotImplementedError

    def leave_to_hub(self) -> None:
        raise NotImplementedError
