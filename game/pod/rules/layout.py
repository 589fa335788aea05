"""Which apps stand where on the home screen, and the limits on changing that."""

from collections.abc import Collection, Mapping

import msgspec

from game.engine.errors import PlayerError

COLUMNS, ROWS = 4, 5
PAGE_PLACES = COLUMNS * ROWS
MOST_PAGES = 6
DOCK = -1  # as a page's number
DOCK_PLACES = 4
FEWEST_ON_GRID = 4

Place = tuple[int, int]  # a page, and an index on it


class AppInfo(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    blurb: str
    about: str
    keywords: str = ""  # besides its title, what finds it in the browser
    docked: bool = False  # it starts out in the dock
    core: bool = False  # it cannot be removed
    extra: bool = False  # it has to be fetched from the store
    hosted: bool = False  # it is the catalog's game of the same id


Apps = Mapping[str, AppInfo]


class Layout(msgspec.Struct):
    pages: list[list[str]]
    dock: list[str]

    @staticmethod
    def initial(apps: Apps, extras: Collection[str] = ()) -> "Layout":
        layout = Layout([[]], [app for app, info in apps.items() if info.docked])
        for app, info in apps.items():
            if not info.extra or app in extras:
                layout.add(app)
        return layout

    @property
    def grid(self) -> list[str]:
        """The apps of all pages."""
        return [app for page in self.pages for app in page]

    @property
    def installed(self) -> list[str]:
        return self.grid + self.dock

    def valid(self, apps: Apps) -> bool:
        installed = set(self.installed)
        return (
            len(installed) == len(self.installed)
            and {app for app, info in apps.items() if info.core} <= installed <= set(apps)
            and len(self.dock) == DOCK_PLACES
            and len(self.grid) >= FEWEST_ON_GRID
            and len(self.pages) <= MOST_PAGES
            and all(len(page) <= PAGE_PLACES for page in self.pages)
        )

    def row(self, page: int) -> list[str]:
        """The apps of a page or of the dock. A page beyond the last is empty."""
        return self.dock if page == DOCK else self.pages[page] if page < len(self.pages) else []

    def place_of(self, app: str) -> Place:
        page = next((number for number, apps in enumerate(self.pages) if app in apps), DOCK)
        return page, self.row(page).index(app)

    def move(self, app: str, page: int, index: int) -> None:
        """On the pages the others make room. Into or out of the dock, or a full page, it swaps."""
        old_page, old_index = self.place_of(app)
        if page >= MOST_PAGES or (old_page == DOCK and not self.row(page)):
            return
        self.pages += [[] for _ in range(page + 1 - len(self.pages))]
        source, target = self.row(old_page), self.row(page)
        if source is not target and (DOCK in (page, old_page) or len(target) == PAGE_PLACES):
            index = max(0, min(index, len(target) - 1))
            source[old_index], target[index] = target[index], app
        else:
            target.insert(max(0, index), source.pop(old_index))

    def tidy(self) -> None:
        """Drop the pages that have been emptied."""
        self.pages = [page for page in self.pages if page]

    def check_removal(self, app: str, apps: Apps) -> None:
        if apps[app].core:
            raise PlayerError(f"“{apps[app].title}”是核心应用，不能移除。")
        if len(self.grid) <= FEWEST_ON_GRID:
            raise PlayerError(f"程序坞之外，主屏幕上至少要保留 {FEWEST_ON_GRID} 个应用。")

    def remove(self, app: str, apps: Apps) -> None:
        """The dock stays full: the grid's last app takes a place that is freed there."""
        self.check_removal(app, apps)
        if app in self.dock:
            self.move(app, *self.place_of(self.grid[-1]))
        self.row(self.place_of(app)[0]).remove(app)

    def add(self, app: str) -> None:
        """In the first free place."""
        if app in self.installed:
            return
        page = next(n for n in range(MOST_PAGES) if len(self.row(n)) < PAGE_PLACES)
        self.pages += [[] for _ in range(page + 1 - len(self.pages))]
        self.pages[page].append(app)
