"""The list of one store's backups, where they are taken, restored and deleted."""

from functools import partial
from typing import NamedTuple

from panda3d.core import Texture

from game.engine.errors import explained
from game.engine.geometry import Rect
from game.engine.input.events import Action
from game.engine.jobs import Progress
from game.engine.saves.backups import AUTOMATIC, REASON_NAMES, Backup, Backups, Repair
from game.engine.saves.storefile import DamagedStoreError, reading, verify
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.dialogs.dialog import Dialog, alert, confirm
from game.engine.ui.dialogs.work import work
from game.engine.ui.layout import Column
from game.engine.ui.theme import Look, Tone
from game.engine.ui.widget import Widget
from models_procedural.color import CLEAR, rgb

ROW = 4.2  # text sizes
WARNING = rgb("#ff8a78")
STEPS = {"ui.up": -1, "ui.down": 1}
DAMAGED = "这份备份已损坏"
POLICY = "自动备份会由近到远逐渐变少。"


class Summary(NamedTuple):
    """What a backup holds; or with no `seconds` of play, why it cannot be read."""

    seconds: float | None
    detail: str = ""
    picture: Texture | None = None


def play_time(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} 小时 {minutes % 60} 分"
    return f"{minutes} 分 {rest} 秒" if minutes else f"{rest} 秒"


def size_text(size: float) -> str:
    for unit, name in ((2**30, "GB"), (2**20, "MB")):
        if size >= unit:
            return f"{size / unit:.1f} {name}"
    return f"{max(1, size / 1024):.0f} KB"


class _Row(Control):
    def __init__(self, number: int, backup: Backup, summary: Summary, owner: "BackupList") -> None:
        command = partial(owner.choose, backup)
        super().__init__(f"{backup.when} 的备份", command, name=f"backup.{number}")
        self._backup, self._summary, self._owner = backup, summary, owner

    def on_focus(self, focused: bool) -> None:
        super().on_focus(focused)
        if focused:
            self._owner.choose(self._backup)

    def paint(self, pen: Canvas) -> None:
        theme, backup, (seconds, detail, picture) = self.theme, self._backup, self._summary
        area, gap = self.bounds._replace(h=self.bounds.h - 2), theme.text_size / 2
        lit = self.look is not Look.READY or self.ringed
        theme.draw_well(pen, area, theme.raised if lit else None)
        left = gap
        if picture:
            shape = picture.get_x_size() / picture.get_y_size()
            pen.image(picture, frame := Rect(3, 3, shape * (area.h - 6), area.h - 6))
            left += frame.right
        if self._owner.chosen == backup:
            pen.box(area, CLEAR, border=1.5, border_color=theme.accent)
        top, middle, bottom = (pen.snap(area.h * share) for share in (0.21, 0.5, 0.79))
        automatic, width = backup.reason in AUTOMATIC, area.w - left - gap
        pen.text(self.text, left, top, theme.ink)
        pen.text(size_text(backup.size), area.w - gap, top, theme.muted, align=RIGHT)
        what = REASON_NAMES[backup.reason] + " · 一直保留" * (not automatic)
        pen.text(what, left, middle, theme.muted if automatic else theme.accent, width=width)
        if seconds is None:
            pen.text(detail, left, bottom, theme.readable(WARNING), width=width)
        else:
            facts = " · ".join(filter(None, (f"玩了 {play_time(seconds)}", detail)))
            pen.text(facts, left, bottom, theme.muted, width=width)


class BackupList(Dialog):
    """A subclass says how its kind of store is summed up, backed up and restored."""

    subject = ""  # as in “让…回到”

    def __init__(
        self, host: Widget, backups: Backups, whose: str = "", *, sound: bool = True
    ) -> None:
        self._backups = backups
        self._damaged: set[Backup] = set()
        self._all: list[Backup] = []
        self.chosen: Backup | None = None
        self._note = Label(muted=True)
        self._list = ListView(0, round(ROW * host.theme.text_size), self._row)
        add = Button("立即备份", self._add, name="back_up")
        add.enabled = sound
        self._delete = Button("删除", self._ask_delete, name="delete")
        self._restore = Button("恢复", self._ask_restore, name="restore", tone=Tone.PRIMARY)
        body, buttons = Column(self._list.growing(), self._note), (self._delete, add, self._restore)
        title = f"{whose}的备份" if whose else "备份"
        super().__init__(title, body, *buttons, cancel="返回", name="backups", span=38, tall=True)
        self._reload()

    def summary(self, backup: Backup) -> Summary:
        raise NotImplementedError

    def back_up(self, progress: Progress) -> None:
        raise NotImplementedError

    def restore(self, backup: Backup, progress: Progress) -> Repair:
        raise NotImplementedError

    def changed(self) -> None:
        """The store has been restored, or one of its backups deleted."""

    def choose(self, backup: Backup | None) -> None:
        self.chosen = backup
        self._delete.enabled = backup is not None
        self._restore.enabled = backup is not None and self._summary(backup).seconds is not None
        for row in self._list.walk():
            row.repaint()

    def on_action(self, action: Action) -> bool:
        """Up and down choose a backup, even while the focus is on a button."""
        if action.id not in STEPS or not self.chosen or isinstance(self.focus, _Row):
            return super().on_action(action)
        number = self._all.index(self.chosen) + STEPS[action.id]
        if not action.released and 0 <= number < len(self._all):
            self._list.go_to(max(0, number - 1))
            self.choose(self._all[number])
        return True

    def _summary(self, backup: Backup) -> Summary:
        return Summary(None, DAMAGED) if backup in self._damaged else self.summary(backup)

    def _which(self, backup: Backup) -> str:
        """Several may share a minute."""
        seconds = self._summary(backup).seconds
        return REASON_NAMES[backup.reason] + (f"，玩了 {play_time(seconds)}" if seconds else "")

    def _checked_restore(self, backup: Backup, progress: Progress) -> Repair | None:
        """None if the backup is damaged; the present is then left as it is."""
        try:
            with reading(backup.path) as db:
                verify(db, progress.stage(0, 0))
        except DamagedStoreError:
            return None
        return self.restore(backup, progress)

    def _row(self, number: int) -> Widget:
        return _Row(number, self._all[number], self._summary(self._all[number]), self)

    def _reload(self, _: object = None) -> None:
        self._all = self._backups.all()
        total = size_text(sum(each.size for each in self._all))
        self._note.text = (
            f"{len(self._all)} 份，共 {total}。{POLICY}"
            if self._all
            else "还没有备份。游玩时每十分钟、以及退出时，都会自动备份。"
        )
        self._list.reload(len(self._all))
        self._list.scroll_to(0)
        self.choose(next(iter(self._all), None))

    def _add(self) -> None:
        work(self, "备份", self.back_up, self._reload)

    def _ask_delete(self) -> None:
        def delete(progress: Progress) -> None:
            with explained():
                backup.path.unlink(missing_ok=True)

        def done(_: None) -> None:
            self._reload()
            self.changed()

        if self.chosen:
            backup = self.chosen
            warning = f"{backup.when} 的备份（{self._which(backup)}）会被永久删除。"
            confirm(self, "删除备份", warning, "删除", partial(work, self, "删除", delete, done))

    def _ask_restore(self) -> None:
        def done(backup: Backup, repair: Repair | None) -> None:
            if repair is None:
                self._damaged.add(backup)
                self._reload()
                alert(self, "恢复失败", f"{DAMAGED}，请换一份。现在的存档没有被改动。")
                return
            self.changed()
            self._reload()
            alert(self, "恢复完成", what_was_kept(repair), self.destroy)

        if backup := self.chosen:
            moment = f"{backup.when} 的备份（{self._which(backup)}）"
            question = f"让{self.subject}回到 {moment}？现在的样子会另留一份。"
            job = partial(self._checked_restore, backup)
            begin = partial(work, self, "恢复", job, partial(done, backup))
            confirm(self, "恢复备份", question, "恢复", begin, Tone.PRIMARY)


def what_was_kept(repair: Repair) -> str:
    if repair.aside:
        return f"损坏的原文件留在 {repair.aside}"
    return "恢复之前的样子成了最新的一份备份。" if repair.backed_up else "原来的文件已经不在了。"
