"""The hub's 存档 page: exporting and importing everything, and the profile's backups."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.engine.journal import PREFIX, Journal, JournalPage
from game.engine.saves.backups import Backup, Backups, Reason, Repair
from game.engine.saves.storage import Store
from game.engine.services import Services
from game.engine.settings import Value
from game.engine.system.filesystem import is_folder
from game.engine.text.flow import clip
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.values import Toggle
from game.engine.ui.dialogs.backup_list import BackupList, Summary, play_time, size_text
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.dialogs.files import FileBrowser
from game.engine.ui.dialogs.work import work
from game.engine.ui.layout import Column
from game.engine.ui.report import games
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.engine.user_content import Records, decoded
from game.hub import importing, parts, sources, transfer
from game.hub.folders import FOLDERS, count_items, size_of
from game.hub.importing import Preview, Report
from game.hub.parts import SETTINGS

SUFFIXES = [".zip"]
IMPORTED = [*SUFFIXES, *sources.STORE_SUFFIXES, ".json"]
OUTSIDE_SONGS = "local/music/sources"
MOST_LINES, LONGEST_LINE = 30, 300  # of what was left out


def _amounts(worlds: int, items: Mapping[str, int], made: Mapping[str, int]) -> str:
    counts = [(worlds, "个世界"), *((count, noun) for noun, count in made.items())]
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

    outside = bool(services.profile.load(OUTSIDE_SONGS, list[str]))

    def export(target: Path, progress: Progress) -> tuple[str, list[str]]:
        report = transfer.export_all(services.profile, data, in_use, target, progress, chosen)
        amounts = _amounts(report.worlds, report.items, {})
        lines = [
            *_listed("下面这些不在文件里：", report.left_out),
            f"{'其余的' * bool(report.left_out)}已保存到 {target}",
            *[f"里面有 {amounts}。"] * bool(amounts),
            *["进度、设置、词表、备忘录和照片都已带上。"] * (not report.left_out),
            *["从别的文件夹添加的歌曲不在里面，请另外复制。"] * outside,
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
        super().__init__(page, Backups(services.folders.profile), "设置和小游戏", sound=sound)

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
        importing.restore_profile(self._services.profile, backup.path, progress)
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
        self.push(FileBrowser(self, "导入存档", IMPORTED, self.bring, purpose="hub.saves"))

    def on_drop(self, files: Sequence[Path]) -> bool:
        if source := export_among(files):
            self.bring(source, others=len(files) - 1)
        return source is not None

    def bring(self, source: Path, others: int = 0) -> None:
        """`others` were dropped with it."""
        services = self._services

        def look(progress: Progress) -> Preview:
            known = parts.parts_of(services.catalog)
            return importing.inspect(source, known, services.profile, progress)

        work(self, "导入", look, partial(self._ask_parts, others=others))

    def _titles(self, chosen: Collection[str]) -> str:
        return "、".join(name for part, name in self._names.items() if part in chosen)

    def _describe(self, preview: Preview, others: int) -> list[str]:
        made = Counter[str]()
        for part, records in preview.parts.items():
            made.update(parts.amounts(records, preview.known[part]))
        items = count_items(file.name for file in preview.manifest.files)
        amounts = _amounts(preview.worlds, items, made)
        played = [p for p, r in preview.parts.items() if parts.progress_in(r, preview.known[p])]
        return [
            *[f"文件里有 {amounts}。这里还没有的，会添在现有的旁边。"] * bool(amounts),
            *[f"文件里的进度：{self._titles(played)}。"] * bool(played),
            *["文件里没有可以导入的内容。"] * (not amounts and not played),
            *[f"一次导入一份，这次是 {clip(preview.source.name, 60)}。"] * bool(others),
            *_listed("导出时，这些没能装进去：", preview.manifest.left_out),
            *_listed("这些读不出来：", preview.missing),
        ]

    def _ask_parts(self, preview: Preview, others: int) -> None:
        services, replaced = self._services, set[str]()
        clashing, data = importing.clashes(preview, services.profile), services.folders.data

        def job(progress: Progress) -> Report:
            inspector = services.listing("sandbox").inspector(data)
            return importing.import_all(
                preview, replaced, services.profile, data, inspector, progress
            )

        def done(report: Report) -> None:
            self.follow_profile()
            kept = self._titles(set(clashing) - replaced)
            added = _amounts(report.worlds, report.items, report.made)
            lines = [
                *[f"添加了 {added}。"] * bool(added),
                *[f"已导入的进度：{self._titles(report.taken)}。"] * bool(report.taken),
                *["没有要添加的新内容。"] * (not added and not report.taken),
                *_listed("下面这些没有导入：", report.left_out),
                *[f"照你的选择，{kept}仍是这台电脑上的。"] * bool(kept),
                *["被替换的进度留在“备份”里。"] * bool(replaced),
            ]
            _tell(self, "导入不完整" if report.left_out else "导入完成", lines)

        described = enumerate(self._describe(preview, others))
        lines: list[Widget] = [Label(line, muted=bool(number)) for number, line in described]
        if clashing:
            lines.append(Label("下面的进度两边不同。打开的用文件里的替换，其余保持不变："))
        for part in (each for each in self._names if each in clashing):
            choose = partial(_switch, replaced, part)
            lines.append(Toggle(self._names[part], False, choose, name=f"replace.{part}"))
            if part != SETTINGS:
                ours = {PREFIX + part: services.profile.read(PREFIX + part) or b""}
                here, there = (_standing(side, part) for side in (ours, preview.parts[part]))
                lines.append(Label(f"这里{here}；文件里{there}", muted=True))
        begin = partial(work, self, "导入", job, done)
        go = Button("导入", lambda: dialog.close_then(begin), name="confirm", tone=Tone.PRIMARY)
        dialog: Dialog = self.push(
            Dialog("导入存档", Column(*lines, gap=2), go, cancel="取消", name="import", span=34)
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
    return next((f for f in files if f.suffix.lower() in IMPORTED or is_folder(f)), None)


def _standing(records: Records, part: str) -> str:
    page = decoded(records.get(PREFIX + part), JournalPage) or JournalPage()
    return f"玩了 {play_time(page.seconds)}，{len(page.earned)} 个成就"
