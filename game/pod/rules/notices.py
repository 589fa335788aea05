"""The notices that wait on the lock screen."""

import msgspec

from game.engine.bounds import Timestamp

MOST_NOTICES = 30


class Notice(msgspec.Struct, frozen=True):
    """A tap opens `app` at `link`. A newer notice with the same app and link replaces it."""

    app: str
    link: str
    title: str
    text: str
    posted: Timestamp  # a POSIX timestamp


class NoticeBoard(msgspec.Struct):
    notices: list[Notice] = []  # newest first
    told: set[str] = set()  # achievements that have been announced
    daily: str = ""  # the last day whose puzzle was announced

    def post(self, notice: Notice) -> None:
        self.clear(notice.app, notice.link)
        self.notices = [notice, *self.notices][:MOST_NOTICES]

    def clear(self, app: str | None = None, link: str | None = None) -> bool:
        """One notice, an app's, or all. Whether there were any."""
        count = len(self.notices)
        self.notices = [
            each
            for each in self.notices
            if app not in (None, each.app) or link not in (None, each.link)
        ]
        return len(self.notices) != count

    def count(self, app: str) -> int:
        return sum(notice.app == app for notice in self.notices)


def age_text(seconds: float) -> str:
    for span, unit in ((86_400, "天"), (3600, "小时"), (60, "分钟")):
        if seconds >= span:
            return f"{int(seconds // span)} {unit}前"
    return "刚刚"
