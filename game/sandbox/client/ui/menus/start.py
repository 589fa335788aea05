"""The start menu, and the form for a new world."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from game.engine.geometry import Rect
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, Label, Panel
from game.engine.ui.controls.field import TextField
from game.engine.ui.controls.values import Tabs
from game.engine.ui.dialogs.dialog import Dialog, alert
from game.engine.ui.dialogs.settings_page import SettingsDialog
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.viewport import Turntable
from game.engine.ui.widget import Widget
from game.sandbox.client.ui.host import Host
from game.sandbox.client.ui.menus.help import HelpDialog
from game.sandbox.client.ui.menus.rules import RulesForm
from game.sandbox.client.ui.menus.worlds import MODE_NAMES, WorldList
from game.sandbox.client.ui.play import DIFFICULTY, SIZE, SMALLEST, WEATHER
from game.sandbox.client.ui.theme import BLACK_LACQUER, CINNABAR, GOLD, SEAL, draw_seal
from game.sandbox.client.ui.together.join import JoinDialog
from game.sandbox.common.player import Difficulty
from game.sandbox.common.sky import WeatherRule
from game.sandbox.common.world_rules import WorldRules
from game.sandbox.content.nature import LandId
from game.sandbox.storage.worlds import LONGEST_NAME, LONGEST_SEED, Meta, seed_from
from models_procedural.color import CLEAR, rgb

SKY = (rgb("#6fa6b8"), rgb("#f3e6c8"))


def _paint_plaque(pen: Canvas, area: Rect) -> None:
    """The name in gold on black lacquer, as over a gate."""
    pen.box(area, BLACK_LACQUER, border=3, border_color=CINNABAR)
    pen.box(area.inset(3), CLEAR, border=1, border_color=GOLD)
    pen.text("方寸世界", area.w / 2 - 7, area.h / 2, GOLD, size=40, align=CENTER)
    draw_seal(pen, Rect(area.w - 22, area.h - 23, SEAL, SEAL))


def _expect_usual_world(game: Host) -> None:
    height, land = map(game.services.settings.initial, ("sandbox.height", "sandbox.land"))
    seed = game.next_seed if game.services.seed is None else seed_from(str(game.services.seed))
    game.expect_world(seed, int(height), msgspec.convert(land, LandId))


class NewWorld(Dialog):
    def __init__(self, game: Host) -> None:
        self._game, seed = game, game.services.seed
        _expect_usual_world(game)
        count = len(game.worlds.paths())
        self._default_name = f"新的世界 {count + 1}" if count else "新的世界"
        self._name = TextField(
            name="name", hint=self._default_name, limit=LONGEST_NAME, submit=self._create
        )
        self._seed = TextField(
            "" if seed is None else str(seed),
            name="seed",
            hint="数字或任意文字，留空则随机",
            limit=LONGEST_SEED,
            submit=self._create,
        )
        self._mode = Tabs(
            MODE_NAMES, str(game.services.settings.initial("sandbox.mode")), self._follow_mode
        )
        settings = game.services.settings
        self._difficulty, self._land, self._height = (
            Tabs(settings.declared[key].options, str(settings.initial(key)), bool)
            for key in (DIFFICULTY, "sandbox.land", "sandbox.height")
        )
        fields = {
            "名字": self._name,
            "种子": self._seed,
            "模式": self._mode,
            "难度": self._difficulty,
            "地形": self._land,
            "高度": self._height,
        }
        body = Column(*(Row(Label(label), field.growing()) for label, field in fields.items()))
        self._rules = body.add(RulesForm(WorldRules(), self._follow_rules, new=True))
        create = Button("创建", self._create, name="create", tone=Tone.PRIMARY)
        super().__init__("新建世界", body, create, cancel="取消", name="new_world")

    def _follow_rules(self, rules: WorldRules) -> None:
        if rules.locked:
            self._mode.choose("survival")

    def _follow_mode(self, mode: str) -> None:
        if mode == "creative":
            self._rules.unlock()

    def _create(self) -> None:
        services, text = self._game.services, self._seed.value.strip()
        self._game.create_world(
            Meta(
                self._name.value.strip() or self._default_name,
                seed_from(text) if text else self._game.next_seed,
                int(self._height.value),
                "creative" if self._mode.value == "creative" else "survival",
                services.calendar.now().isoformat(),
                difficulty=msgspec.convert(self._difficulty.value, Difficulty),
                weather=msgspec.convert(services.settings.initial(WEATHER), WeatherRule),
                rules=self._rules.rules,
                land=msgspec.convert(self._land.value, LandId),
            )
        )


class StartMenu(Screen):
    def __init__(self, game: Host) -> None:
        self._game, services = game, game.services
        self._resume = Button("继续游戏", game.resume, name="continue")
        self._new = Button("新建世界", lambda: self.push(NewWorld(game)), name="new_world")
        column = Column(
            Drawing(_paint_plaque).sized(height=58),
            self._resume,
            self._new,
            Row(
                Button(
                    "世界列表", lambda: self.push(WorldList(game, self._refresh)), name="worlds"
                ).growing(),
                Button("加入世界", lambda: self.push(JoinDialog(game)), name="join").growing(),
            ),
            Row(
                Button(
                    "设置",
                    lambda: self.push(SettingsDialog(services, ["sandbox"])),
                    name="settings",
                ).growing(),
                Button("操作说明", lambda: self.push(HelpDialog(game)), name="help").growing(),
            ),
            Row(
                Button("全屏", services.window.toggle_fullscreen, name="fullscreen").growing(),
                Button("返回大厅", game.leave, name="hub").growing(),
            ),
            gap=7,
        )
        super().__init__(
            "menu",
            Turntable(services.window, SKY, (0.69, 0.5), 0.82),
            Panel(column, padding=12).sized(220).anchored(0.09, 0.48),
            size=SIZE,
            smallest=SMALLEST,
            snap=0.5,
            back=game.leave,
        )
        self._refresh()

    def on_drop(self, files: Sequence[Path]) -> bool:
        from game.sandbox.blueprints.files import SUFFIXES  # when first needed

        if blueprint := any(file.suffix.lower() in SUFFIXES for file in files):
            alert(self, "导入蓝图", "先进入任意一个世界，再把蓝图拖进窗口。导入后所有世界都能用。")
        return blueprint

    def _refresh(self) -> None:
        self._game.find_latest()
        self._resume.enabled = self._game.latest is not None
        if not self._resume.enabled:
            _expect_usual_world(self._game)
        first = self._resume if self._resume.enabled else self._new
        for button in (self._resume, self._new):
            button.tone = Tone.PRIMARY if button is first else Tone.PLAIN
            button.repaint()
        self.set_focus(first)


class RotateNotice(Screen):
    """Shown for as long as the window is taller than wide."""

    def __init__(self, game: Host) -> None:
        column = Column(
            Widget().sized(height=70),
            Label("请旋转屏幕", size=24, align=CENTER),
            Label("方寸世界要横着玩", muted=True, align=CENTER),
            Button("返回大厅", game.leave_to_hub, name="hub").sized(120),
            gap=10,
        )
        super().__init__(
            "rotate", column.anchored(0.5, 0.5), size=(240, 320), snap=0.5, back=game.leave_to_hub
        )

    def paint(self, pen: Canvas) -> None:
        theme, (x, y) = self.theme, self.bounds.center
        pen.box(self.bounds, theme.sunken)
        for width, height, color in ((34, 56, theme.raised), (56, 34, theme.accent)):
            frame = self.bounds.around(x, y - 62, width, height)
            pen.box(frame, theme.sunken, radius=4, border=2, border_color=color)
