"""The pause menu."""

import math
from collections.abc import Callable, Mapping

from game.engine.geometry import clamp
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Label, Panel
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.dialogs.settings_page import SettingsDialog
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Grid
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.creative.world_page import WEATHER
from game.sandbox.client.ui.host import Host
from game.sandbox.client.ui.journal.screen import JournalScreen
from game.sandbox.client.ui.menus.help import HelpDialog
from game.sandbox.client.ui.menus.rules import RulesForm
from game.sandbox.client.ui.menus.songs import SongControls
from game.sandbox.client.ui.together.invite import ask_to_invite, company_dialog
from game.sandbox.common.world_rules import WorldRules
from game.sandbox.protocol.commands import SetMode, SetRules
from game.sandbox.protocol.rights import may

HEADING, COLUMN, NARROWEST_COLUMN = 92, 123, 96


def leave_button(game: Host, client: Client) -> Button:
    hosting = client.company.me.role == "host"
    return Button("保存并退出" if hosting else "离开世界", game.leave_world, name="quit")


class PauseScreen(Screen):
    def __init__(
        self,
        game: Host,
        client: Client,
        commands: Mapping[str, Callable[[], object]],
        look_up: Callable[[str], object],
    ) -> None:
        self._client, hosting = client, client.company.me.role == "host"
        resume = Button("继续游戏", self.destroy, name="resume", tone=Tone.PRIMARY)
        self._mode = Button("", self._switch_mode, name="mode")
        self._label_mode()

        def leading_to(text: str, action: str) -> Button:
            return Button(text, lambda: (self.destroy(), commands[action]()), name=action)  # type: ignore[func-returns-value]

        goals = Button(
            "目标", lambda: self.push(JournalScreen(client, look_up, self.destroy)), name="goals"
        )
        self._chat, self._console = leading_to("聊天", "chat"), leading_to("命令", "console")
        buttons = (
            leading_to("地图", "map"),
            leading_to("拍照", "photo"),
            leading_to("蓝图", "blueprints"),
            *[Button("保存", game.save_by_hand, name="save")] * hosting,
            Button("邀请朋友", lambda: ask_to_invite(self, game, client), name="invite")
            if hosting
            else Button("一起玩的人", lambda: self.push(company_dialog(client)), name="company"),
            Button(
                "设置",
                lambda: self.push(
                    SettingsDialog(
                        game.services, ["sandbox"], {"世界": self._rules if hosting else None}
                    )
                ),
                name="settings",
            ),
            *[goals] * bool(client.outlook.goals),
            Button("操作说明", lambda: self.push(HelpDialog(game)), name="help"),
            leading_to("切换视角", "view"),
            self._console,
            self._mode,
            Button("全屏", game.services.window.toggle_fullscreen, name="fullscreen"),
            leave_button(game, client),
            Button("返回大厅", game.leave_to_hub, name="hub"),
        )
        self._grid = Grid(2, *buttons)
        column = Column(
            Label(
                lambda: "世界仍在继续" if client.company.shared else "已暂停", size=24, align=CENTER
            ),
            Label(
                lambda: (
                    f"{client.joined.name} · 第 {int(client.sky.days) + 1} 天 {client.sky.clock}"
                ),
                muted=True,
                align=CENTER,
                wraps=False,
            ),
            resume,
            self._chat,  # near, since a gamepad has no other way to it
            ScrollView(
                Column(SongControls(game.services.music, client), self._grid, padding=2)
            ).growing(),
        )
        self._panel = Panel(column, padding=12).anchored(0.5, 0.5)
        super().__init__("pause", self._panel, back=self.destroy)
        self.set_focus(resume)
        self._follow_company()

    def on_resize(self) -> None:
        """A low window gets more columns."""
        theme, area = self.theme, self.bounds
        above = 1 + self._chat.visible
        rows = max(1, (area.h - HEADING) // (theme.control_height + theme.gap) - above)
        columns = clamp(math.ceil(len(self._grid.shown) / rows), 2, area.w // NARROWEST_COLUMN)
        self._grid.columns = int(columns)
        self._grid.relayout()
        self._panel.sized(min(area.w - 8, COLUMN * columns + 24))

    def _rules(self) -> Widget:
        def change(rules: WorldRules) -> None:
            self._client.send(SetRules(rules))
            self._grey_out_weather(rules)

        self._grey_out_weather(self._client.rules)
        return RulesForm(self._client.rules, change, new=False)

    def _grey_out_weather(self, rules: WorldRules) -> None:
        """In the settings, where a locked world would ignore it."""
        for each in self.desktop.walk() if rules.locked else ():
            if isinstance(each, Control) and each.name == WEATHER:
                each.enabled = False

    def step(self, dt: float) -> None:
        self._label_mode()  # a guest's answer comes later than their press
        if self._follow_company():
            self.on_resize()

    def _follow_company(self) -> bool:
        """The world may be opened, or a role changed, while this shows. True if so."""
        company, before = self._client.company, (self._chat.visible, self._mode.visible)
        self._chat.visible = company.shared
        self._console.visible = self._mode.visible = may(company.me.role, SetMode)
        return before != (self._chat.visible, self._mode.visible)

    def _label_mode(self) -> None:
        switch = "切到生存模式" if self._client.status.creative else "切到创造模式"
        locked = self._client.rules.locked
        if self._mode.text != (text := "已锁定生存" if locked else switch):
            self._mode.text, self._mode.enabled = text, not locked

    def _switch_mode(self) -> None:
        self._client.send(SetMode("survival" if self._client.status.creative else "creative"))

    def paint(self, pen: Canvas) -> None:
        pen.box(self.bounds, self.theme.scrim)
