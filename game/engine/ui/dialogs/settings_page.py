"""Settings pages, made from what `config/settings/` declares."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.engine.services import Services
from game.engine.settings import Settings
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.controls.values import Dropdown, Slider, Tabs, Toggle
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.dialogs.keys_page import KeysPage
from game.engine.ui.layout import Column, Row
from game.engine.ui.widget import Widget

SHARED_GROUPS = ("audio", "display", "pad")
KEYS_TAB = "按键"


def _slider(settings: Settings, key: str) -> Slider:
    """A setting's `zero` lies one step to the left of its range."""
    setting = settings.declared[key]
    form = "{:.0%}" if setting.unit == "%" else "{:g}" + setting.unit
    low, high = setting.range
    start = low - setting.step if setting.zero else low
    return Slider(
        max(start, settings.number(key)),
        (start, high),
        setting.step,
        lambda value: settings.set(key, value if value >= low else 0),
        name=key,
        describe=lambda value: form.format(value) if value >= low else setting.zero,
    )


def setting_row(settings: Settings, key: str) -> Widget:
    """A labelled control for one setting. The control is named by the key."""
    setting, change = settings.declared[key], partial(settings.set, key)
    if isinstance(setting.default, bool):
        return Toggle(setting.label, settings.flag(key), change, name=key)
    control: Widget
    if isinstance(setting.default, str):
        control = Dropdown(setting.label, setting.options, settings.choice(key), change, name=key)
    else:
        control = _slider(settings, key)
    return Row(Label(setting.label).growing(2), control.growing(3))


class SettingsDialog(Dialog):
    """A tab for each section of the given groups, for the settings that all share, and for keys.

    The keys shown first are those of the first group. `extras` makes more rows for a section,
    or with None leaves it out.
    """

    def __init__(
        self,
        services: Services,
        groups: Sequence[str] = (),
        extras: Mapping[str, Callable[[], Widget] | None] | None = None,
    ) -> None:
        self._extras = extras or {}
        self._services, self._game = services, next(iter(groups), "")
        self._sections: dict[str, list[str]] = {}
        for group in (*groups, *SHARED_GROUPS):
            for key, setting in services.settings.declared.items():
                if key.startswith(f"{group}.") and services.settings.shown(key):
                    self._sections.setdefault(setting.section, []).append(key)
        for section in (each for each, rows in self._extras.items() if rows is None):
            del self._sections[section]
        self._rows = Column(padding=3)
        self._scroll = ScrollView(self._rows)
        names = {section: section for section in (*self._sections, KEYS_TAB)}
        self._tabs = Tabs(names, next(iter(names)), self._show)
        super().__init__(
            "设置",
            Column(self._tabs, self._scroll.growing()),
            Button("本页恢复默认", self._reset, name="reset"),
            Button("全屏", services.window.toggle_fullscreen, name="fullscreen"),
            Button("诊断", self._diagnose, name="diagnostics"),
            cancel="返回",
            name="settings",
            span=32,
            tall=True,
        )
        self.set_focus(self._tabs.children[0])
        self._show(self._tabs.value)

    def _show(self, section: str) -> None:
        settings = self._services.settings
        self._rows.replace(*(setting_row(settings, key) for key in self._sections.get(section, ())))
        if more := self._extras.get(section):
            self._rows.add(more())
        if section == KEYS_TAB:
            self._keys = self._rows.add(KeysPage(self._services, self._game))
        self._scroll.scroll_to(0)

    def _diagnose(self) -> None:
        from game.engine.diagnostics.page import DiagnosticsDialog

        self.push(DiagnosticsDialog(self._services))

    def _reset(self) -> None:
        settings = self._services.settings
        for key in self._sections.get(self._tabs.value, ()):
            settings.set(key, settings.declared[key].default)
        if self._tabs.value == KEYS_TAB:
            self._keys.reset()
        else:
            self._show(self._tabs.value)
