"""The hub's 存档 page: exporting and importing everything, and the profile's backups."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from game.engine.backups import Backup, Backups, Reason, Repair
from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.engine.journal import Journal
from game.engine.services import Services
from game.engine.settings import Value
from game.engine.storage import Store
from game.engine.text.flow import clip
from game.engine.ui.backup_list import BackupList, Summary, size_text
from game.engine.ui.control import Button
from game.engine.ui.dialog import Dialog
from game.engine.ui.display import Label
from game.engine.ui.files import FileBrowser
from game.engine.ui.layout import Column
from game.engine.ui.report import games
from game.engine.ui.theme import Tone
from game.engine.ui.values import Toggle
from game.engine.ui.widget import Widget
from game.engine.ui.work import work
from game.hub import transfer
from game.hub.folders import FOLDERS, size_of
from game.hub.transfer import SETTINGS, Preview, Report

SUFFIXES = [".zip"]
MOST_LINES, LONGEST_LINE = 30, 300  # of what was left out


def _amounts(worlds: int, items: Mapping[str, int], lists: int = 0) -> str:
    counts = [(worlds, "个世界"), (lists, "份词表")]
    counts += [(items.get(name, 0), each.unit + each.title) for name, each in FOLDERS.items()]
    return "、".join(f"{count} {noun}" for count, noun in counts if count)


def _listed(heading: str, lines: Sequence[str]) -> list[str]:
    shown = [f"· {clip(' '.join(line.split()), LONGEST_LINE)}" for line in lines[:MOST_LINES]]
    more = [f"……还有 {len(lines) - MOST_LINES} 项"] * (len(lines) > MOST_LINES)
    return [heading, *shown, *more] if lines else []


def _tell(host: Widget, title: str, lines: Sequence[str]) -> None:
    body = Column(*(Label(line, muted=True) for line in lines), gap=2)
    host.push(Dialog(title, body, cancel="知道了", name="alert", span=30))


def _optional_folders(data: Path) -> dict[str, str]:
    """Those that hold something, each with how much."""
    sizes = {name: size_of(data / name) for name, folder in FOLDERS.items() if folder.optional}
    return {
        name: f"{count} {FOLDERS[name].unit}{FOLDERS[name].title}（{size_text(size)}）"
        for name, (count, size) in sizes.items()
        if count
    }


def ask_export_all(host: Widget, chosen: frozenset[str] = frozenset()) -> None:
    """Optional folders go only if they are `chosen`."""
    services, data = host.desktop.services, host.desktop.services.folders.data
    in_use = [store for game in games(host.desktop) for store in game.stores()]

    def export(target: Path, progress: Progress) -> tuple[str, list[str]]:
        report = transfer.export_all(services.profile, data, in_use, target, progress, chosen)
        amounts = _amounts(report.worlds, report.items)
        lines = [
            *_listed("下面这些不在文件里：", report.left_out),
            f"{'其余的' * bool(report.left_out)}已保存到 {target}",
            *[f"里面有 {amounts}。"] * bool(amounts),
            *(f"没有选择带上 {n}。" for k, n in _optional_folders(data).items() if k not in chosen),
        ]
        return "导出不完整" if report.left_out else "导出完成", lines

    def begin(target: Path) -> None:
        work(host, "导出", partial(export, target), lambda news: _tell(host, *news))

    name = f"全部存档{services.calendar.now():%Y%m%d}"
    host.push(FileBrowser(host, "导出到哪里", SUFFIXES, begin, name, purpose="hub.saves"))


class _ProfileBackups(BackupList):
    subject = "设置和小游戏的进度"

    def __init__(self, page: "SavesDialog", services: Services) -> None:
        self._page, self._services = page, services
        sound = services.profile.path is not None
        super().__init__(page, Backups(services.folders.profile), sound=sound)

    def summary(self, backup: Backup) -> Summary:
        try:
            with closing(Store(backup.path, detached=True)) as store:
                journal = Journal(store)
                pages = [journal[listing.id] for listing in self._services.catalog]
                store.require_sound()
        except PlayerError as error:
            return Summary(None, str(error))
        earned = sum(len(page.earned) for page in pages)
        return Summary(sum(page.seconds for page in pages), f"{earned} 个成就")

    def back_up(self, progress: Progress) -> None:
        self._services.profile.back_up(Reason.BY_HAND, progress)

    def restore(self, backup: Backup, progress: Progress) -> Repair:
        transfer.restore_profile(self._services.profile, backup.path, progress)
        return Repair(None, backed_up=True)

    def changed(self) -> None:
        self._page.follow_profile()


class SavesDialog(Dialog):
    def __init__(self, services: Services, changed: Callable[[], object]) -> None:
        """`changed` is called when the profile's records have been replaced."""
        self._services, self._changed = services, changed
        self._names = {each.id: each.title for each in services.catalog} | {SETTINGS: "设置和按键"}
        self._names["sandbox"] += "的时长和成就"
        self._settings = self._saved_settings()
        self._chosen: set[str] = set()
        carried = "、".join(folder.title for folder in FOLDERS.values() if not folder.optional)
        self._body = Column(
            Label(f"把进度、设置、词表、所有世界，连同{carried}装进一个文件，带到另一台电脑。"),
            Label("导入不会覆盖任何世界和文件；要替换别的进度，会先问你。", muted=True),
            Label(f"存档文件夹：{services.folders.data}", muted=True),
        )
        buttons = (
            Button("备份", lambda: self.push(_ProfileBackups(self, services)), name="backups"),
            Button("导入", self._ask_file, name="import"),
            Button("导出全部", self._export, name="export", tone=Tone.PRIMARY),
        )
        super().__init__("存档", self._body, *buttons, cancel="返回", name="saves", span=30)
        services.jobs.run(partial(_optional_folders, services.folders.data), self._offer)

    def _offer(self, folders: dict[str, str]) -> None:
        for name, amount in folders.items() if self.alive else ():
            choose = partial(_switch, self._chosen, name)
            self._body.add(Toggle(f"导出时带上 {amount}", False, choose, name=f"with.{name}"))

    def _export(self) -> None:
        ask_export_all(self, frozenset(self._chosen))

    def _ask_file(self) -> None:
        self.push(FileBrowser(self, "导入存档", SUFFIXES, self.bring, purpose="hub.saves"))

    def on_drop(self, files: Sequence[Path]) -> bool:
        if source := export_among(files):
            self.bring(source)
        return source is not None

    def bring(self, source: Path) -> None:
        work(self, "导入", partial(transfer.inspect, source, self._names), self._ask_parts)

    def _ask_parts(self, preview: Preview) -> None:
        services, replaced, manifest = self._services, set[str](), preview.manifest
        clashing, data = transfer.clashes(preview, services.profile), services.folders.data

        def job(progress: Progress) -> Report:
            inspector = services.listing("sandbox").inspector(data)
            return transfer.import_all(
                preview, replaced, services.profile, data, inspector, progress
            )

        def done(report: Report) -> None:
            self.follow_profile()
            kept = [name for part, name in self._names.items() if part in set(clashing) - replaced]
            added = _amounts(report.worlds, report.items, report.collected)
            lines = [
                f"添加了 {added}。" if added else "没有新的世界。",
                *_listed("下面这些没有导入：", report.left_out),
                *[f"照你的选择，{'、'.join(kept)}仍是这台电脑上的。"] * bool(kept),
                *["被替换的进度留在“备份”里。"] * bool(replaced),
            ]
            _tell(self, "导入不完整" if report.left_out else "导入完成", lines)

        items = transfer.count_items(file.name for file in manifest.files)
        amounts = _amounts(manifest.worlds, items, len(preview.collected)) or "0 个世界"
        lines: list[Widget] = [Label(f"文件里有 {amounts}，会添在现有的旁边。")]
        if missing := _listed("导出时，这些没能装进去：", manifest.left_out):
            lines.append(Label("\n".join(missing), muted=True))
        if clashing:
            lines.append(
                Label("下面这些两边都有。打开的用文件里的替换，其余保持不变：", muted=True)
            )
        lines += [
            Toggle(name, False, partial(_switch, replaced, part), name=f"replace.{part}")
            for part, name in self._names.items()
            if part in clashing
        ]
        begin = partial(work, self, "导入", job, done)
        go = Button("导入", lambda: dialog.close_then(begin), name="confirm", tone=Tone.PRIMARY)
        dialog: Dialog = self.push(
            Dialog("导入存档", Column(*lines), go, cancel="取消", name="import", span=30)
        )

    def _saved_settings(self) -> dict[str, Value]:
        return self._services.profile.load(SETTINGS, dict[str, Value]) or {}

    def follow_profile(self) -> None:
        """Bring what is held in memory into line with the profile."""
        services, before, saved = self._services, self._settings, self._saved_settings()
        services.journal.reload()
        services.keymaps.clear()
        for key, setting in services.settings.declared.items():
            if saved.get(key) != before.get(key):
                value = saved.get(key, setting.default)
                services.settings.set(key, value if setting.accepts(value) else setting.default)
        self._settings = self._saved_settings()
        self._changed()


def _switch(chosen: set[str], name: str, on: bool) -> None:
    (chosen.add if on else chosen.discard)(name)


def export_among(files: Sequence[Path]) -> Path | None:
    return next((file for file in files if file.suffix.lower() in SUFFIXES), None)
