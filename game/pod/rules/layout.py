"""Which apps stand where on the home screen, and the limits on changing that."""

from collections.abc import Mapping

import msgspec

from game.engine.errors import PlayerError

COLUMNS, ROWS = 4, 5
GRID_PLACES = COLUMNS * ROWS
DOCK_PLACES = 4
FEWEST_ON_GRID = 4


class AppInfo(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    blurb: str
    docked: bool = False  # where it stands at first
    core: bool = False  # it cannot be removed


Apps = Mapping[str, AppInfo]


class Layout(msgspec.Struct):
    grid: list[str]
    dock: list[str]

    @staticmethod
    def initial(apps: Apps) -> "Layout":
        grid = [app for app, info in apps.items() if not info.docked]
        return Layout(grid, [app for app, info in apps.items() if info.docked])

    @property
    def installed(self) -> list[str]:
        return self.grid + self.dock

    def valid(self, apps: Apps) -> bool:
        installed = set(self.installed)
        return (
            len(installed) == len(self.installed)
            and {app for app, info in apps.items() if info.core} <= installed <= set(apps)
            and len(self.dock) == DOCK_PLACES
            and FEWEST_ON_GRID <= len(self.grid) <= GRID_PLACES
        )

    def place_of(self, app: str) -> tuple[bool, int]:
        """Whether it is in the dock, and its index there or on the grid."""
        docked = app in self.dock
        return docked, (self.dock if docked else self.grid).index(app)

    def move(self, app: str, docked: bool, index: int) -> None:
        """Within the grid or the dock the others make room. Between the two, it swaps."""
        was_docked, old_index = self.place_of(app)
        source, target = (self.dock if each else self.grid for each in (was_docked, docked))
        index = max(0, min(index, len(target) - 1))
        if source is target:
            target.insert(index, source.pop(old_index))
        else:
            source[old_index], target[index] = target[index], app

    def check_removal(self, app: str, apps: Apps) -> None:
        if apps[app].core:
            raise PlayerError(f"“{apps[app].title}”是核心应用，不能移除。")
        if len(self.grid) <= FEWEST_ON_GRID:
            raise PlayerError(f"程序坞之外，主屏幕上至少要保留 {FEWEST_ON_GRID} 个应用。")

    def remove(self, app: str, apps: Apps) -> None:
        """The dock stays full: the grid's last app takes a place that is freed there."""
        self.check_removal(app, apps)
        if app in self.dock:
            self.move(app, False, len(self.grid))
        self.grid.remove(app)

    def add(self, app: str) -> None:
        if len(self.grid) >= GRID_PLACES:
            raise PlayerError(f"主屏幕最多放 {GRID_PLACES} 个应用。")
        if app not in self.installed:
            self.grid.append(app)
