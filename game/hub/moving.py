"""The dialogs that carry everything to another computer, and bring it in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.engine.services import Services
from game.engine.settings import Value
from game.engine.ui.control import Button
from game.engine.ui.dialog import Dialog, alert
from game.engine.ui.display import Label
from game.engine.ui.files import FileBrowser
from game.engine.ui.layout import Column
from game.engine.ui.report import games
from game.engine.ui.theme import Tone
from game.engine.ui.values import Toggle
from game.engine.ui.widget import Widget
from game.engine.ui.work import work
from game.hub.transfer import SETTINGS, Bundle, clashes, export_all, import_all, inspect

SUFFIXES = [".zip"]


def ask_export_all(host: Widget) -> None:
    services = host.desktop.services

    in_use = [store for game in games(host.desktop) for store in game.stores()]

    def begin(target: Path) -> None:
        def done(left_out: list[str]) -> None:
            missing = ["这些世界没能导出：", *left_out] if left_out else []
            alert(host, "导出完成", "\n".join((f"已保存到 {target}", *missing)))

        work(
            host,
            "导出",
            partial(export_all, services.profile, services.folders.data, in_use, target),
            done,
        )

    name = f"全部存档{services.calendar.now():%Y%m%d}"
    host.push(FileBrowser(host, "导出到哪里", SUFFIXES, begin, name))


class MovingDialog(Dialog):
    def __init__(self, services: Services, imported: Callable[[str], object]) -> None:
        self._services, self._imported = services, imported
        self._names = {each.id: each.title for each in services.catalog} | {SETTINGS: "设置和按键"}
        self._names["sandbox"] += "的时长和成就"
        body = Column(
            Label("把五个游戏的进度、设置和所有世界装进一个文件，用来备份，或带到另一台电脑。"),
            Label("导入不会覆盖任何世界；要替换别的进度，会先问你。", muted=True),
            Label(f"存档文件夹：{services.folders.data}", muted=True),
        )
        bring = Button("导入", self._ask_file, name="import")
        send = Button("导出全部", lambda: ask_export_all(self), name="export", tone=Tone.PRIMARY)
        super().__init__("存档", body, bring, send, cancel="返回", name="saves", span=28)

    def _ask_file(self) -> None:
        def begin(source: Path) -> None:
            work(self, "导入", partial(inspect, source, self._names), self._ask_parts)

        self.push(FileBrowser(self, "导入存档", SUFFIXES, begin))

    def _ask_parts(self, bundle: Bundle) -> None:
        services, replaced = self._services, set[str]()
        clashing = clashes(bundle, services.profile)

        def choose(part: str, wanted: bool) -> None:
            (replaced.add if wanted else replaced.discard)(part)

        def begin() -> None:
            job = partial(import_all, bundle, replaced, services.profile, services.folders.data)
            work(self, "导入", job, partial(self._finish, self._saved_settings()))

        lines: list[Widget] = [Label(f"文件里有 {bundle.worlds} 个世界，会添在现有的世界旁边。")]
        if clashing:
            lines.append(
                Label("下面这些两边都有。打开的用文件里的替换，其余保持不变：", muted=True)
            )
        lines += [
            Toggle(name, False, partial(choose, part), name=f"replace.{part}")
            for part, name in self._names.items()
            if part in clashing
        ]
        go = Button("导入", lambda: dialog.close_then(begin), name="confirm", tone=Tone.PRIMARY)
        dialog: Dialog = self.push(
            Dialog("导入存档", Column(*lines), go, cancel="取消", name="import", span=30)
        )

    def _saved_settings(self) -> dict[str, Value]:
        return self._services.profile.load(SETTINGS, dict[str, Value]) or {}

    def _finish(self, before: dict[str, Value], worlds: int) -> None:
        """Bring what is held in memory into line with the profile."""
        services, saved = self._services, self._saved_settings()
        services.journal.reload()
        services.keymaps.clear()
        for key, setting in services.settings.declared.items():
            if saved.get(key) != before.get(key):
                value = saved.get(key, setting.default)
                services.settings.set(key, value if setting.accepts(value) else setting.default)
        self._imported(f"添加了 {worlds} 个世界。" if worlds else "没有新的世界。")
