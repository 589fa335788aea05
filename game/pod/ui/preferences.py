"""The sections that both the settings app and the edit panel show."""

from collections.abc import Callable
from functools import partial

from game.engine.errors import PlayerError
from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog, alert, confirm
from game.engine.ui.layout import Column
from game.engine.ui.widget import Widget
from game.pod.music.links import CALIBRATION
from game.pod.rules.layout import Layout
from game.pod.system import System
from game.pod.ui.appearance import WallpaperChooser, body_chooser
from game.pod.ui.cells import Cell, Group, Painter, Sheet, caption
from game.pod.ui.choices import setting_menu, setting_row
from game.pod.ui.legend import name_keys

HELP = (
    ("回主屏幕", "Home 键或 Esc"), ("编辑主屏幕", "长按图标，或按 {edit}"), ("上一页", "退格键"),
    ("移动焦点", "方向键或 Tab"), ("翻页", "左右滑动，或 PgUp、PgDn"),
    ("控制中心", "从顶上往下拉，或按 {controls}"), ("音乐控制", "放歌时连按两下 Home"),
    ("音量", "侧边按键，或 {volume_down} {volume_up}"),
    ("打开横幅通知", "{notice}"), ("锁屏", "{lock}"), ("切换视角", "{view}"),
    ("删除一条", "左右滑动，或 {remove}"),
)  # fmt: skip


def icon_painter(system: System, app: str) -> Painter:
    def paint(pen: Canvas, rect: Rect, _: Widget) -> None:
        system.art.draw_icon(pen, app, system.choice("icons") == "glossy", rect)

    return paint


def ask_removal(system: System, host: Widget, app: str) -> None:
    def remove() -> None:
        system.layout.remove(app, system.apps)
        system.layout.tidy()
        system.layout_changed()

    try:
        system.layout.check_removal(app, system.apps)
    except PlayerError as refusal:
        alert(host, "不能移除", str(refusal))
        return
    title = f"移除“{system.apps[app].title}”？"
    confirm(host, title, "它的数据会保留，随时可以在应用商店里找回来。", "移除", remove)


def _rows(system: System, *keys: str) -> Group:
    return Group(*(setting_row(system.settings, key) for key in keys))


def wallpapers(system: System) -> list[Widget]:
    return [WallpaperChooser(system), _rows(system, "pod.blur")]


def display(system: System) -> list[Widget]:
    return [
        caption("机身颜色"),
        body_chooser(system),
        _rows(system, "pod.icons", "pod.hours", "pod.view"),
        _rows(system, "pod.banners", "pod.contrast", "display.reduce_motion"),
    ]


def sound(system: System) -> list[Widget]:
    return [_rows(system, "audio.master", "audio.music", "audio.effects")]


def music(system: System) -> list[Widget]:
    return [
        _rows(system, "pod.music_difficulty", "pod.note_speed", "pod.latency"),
        Group(Cell("校准延迟", partial(system.open_app, "music", CALIBRATION), name="calibration")),
        caption("用蓝牙耳机时声音会晚到。跟着拍十几下，就能量出该补多少。"),
    ]


def difficulty(system: System) -> list[Widget]:
    settings = system.settings
    return [
        caption("音乐"),
        *music(system),
        caption("照片拼图"),
        _rows(system, "pod.puzzle", "pod.puzzle_numbers"),
        caption("贪吃蛇"),
        Group(setting_menu(settings, "pod.snake_speed"), setting_row(settings, "pod.snake_length")),
    ]


def about(system: System) -> list[Widget]:
    keymap = system.services.keymaps["pod"]
    facts = (
        ("名称", "复古触屏"),
        ("屏幕", "520 × 920"),
        ("网络", "完全离线"),
        ("画面与声音", "全部由程序生成"),
    )

    def diagnose() -> None:
        from game.engine.diagnostics.page import DiagnosticsDialog

        check.push(DiagnosticsDialog(system.services))

    check = Cell("诊断", diagnose, name="diagnostics")
    return [
        Group(*(Cell(name, None, value=fact, symbol="") for name, fact in facts), check),
        caption("操作"),
        Group(*(Cell(what, None, value=name_keys(keymap, how), symbol="") for what, how in HELP)),
    ]


class AppManager(Sheet):
    """Adds and removes apps, and chooses the four in the dock."""

    def __init__(self, system: System) -> None:
        super().__init__()
        self._system = system
        system.layout_watchers.append(self._list)
        self.cleanup.callback(system.layout_watchers.remove, self._list)
        self._list()

    def _cell(self, app: str, verb: str, act: Callable[[str], object] | None, value: str) -> Cell:
        info, picture = self._system.apps[app], icon_painter(self._system, app)
        symbol = {"add": "plus", "remove": "cross", "dock": "next"}.get(verb, "") if act else ""
        command = act and partial(act, app)
        return Cell(
            info.title, command, name=f"{verb}.{app}", value=value, symbol=symbol, picture=picture
        )

    def _list(self) -> None:
        system, layout = self._system, self._system.layout
        absent = [app for app in system.apps if app not in layout.installed]
        remove = partial(ask_removal, system, self)
        self.fill(
            caption("可添加的应用" if absent else "所有应用都已在主屏幕上。"),
            *[Group(*(self._cell(app, "add", system.install, "添加") for app in absent))][
                : len(absent)
            ],
            caption(f"主屏幕（{len(layout.grid)} 个应用）"),
            Group(
                *(
                    self._cell(app, "core", None, "核心应用")
                    if system.apps[app].core
                    else self._cell(app, "remove", remove, "移除")
                    for app in layout.grid
                )
            ),
            caption("程序坞（正好 4 个）"),
            Group(*(self._cell(app, "dock", self._ask_swap, "更换") for app in layout.dock)),
            Group(Cell("还原主屏幕布局", self._ask_reset, name="reset", symbol="")),
        )

    def _ask_swap(self, docked: str) -> None:
        layout = self._system.layout

        def swap(app: str) -> None:
            dialog.destroy()
            layout.move(app, *layout.place_of(docked))
            self._system.layout_changed()

        cells = Column(*(self._cell(app, "swap", swap, "") for app in layout.grid), gap=0)
        dialog = self.push(Dialog("换成哪个应用？", cells, cancel="取消"))

    def _ask_reset(self) -> None:
        def reset() -> None:
            self._system.layout = Layout.initial(self._system.apps, self._system.layout.installed)
            self._system.layout_changed()

        confirm(self, "还原主屏幕布局？", "所有应用回到最初的位置，数据不受影响。", "还原", reset)
