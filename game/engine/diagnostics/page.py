"""The 诊断 page of the settings."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game.engine.diagnostics.facts import Fact, Facts, gather, libraries_fact, storage_fact
from game.engine.diagnostics.monitor import KeyMonitor, PointerMonitor
from game.engine.diagnostics.panda_log import panda_log
from game.engine.diagnostics.report import compose
from game.engine.diagnostics.trial import Trial
from game.engine.input.events import Action, Phase
from game.engine.input.keymap import EVERYWHERE, PAD, SHARED
from game.engine.services import Services
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.controls.values import Tabs
from game.engine.ui.dialogs.dialog import Dialog, toast
from game.engine.ui.dialogs.work import ask_export
from game.engine.ui.layout import Column, Responsive, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Size, Widget
from models_procedural import synth
from models_procedural.color import mix

CHIMES = (("左", -1.0, "E5"), ("右", 1.0, "A5"))
CHIME_SECONDS = 0.6
PASSED = {"ui.back", "ui.next", *EVERYWHERE}  # they keep their meaning while keys are on trial


def chime(note: str) -> synth.Samples:
    tone = synth.triangle(synth.phase(synth.hertz(note), CHIME_SECONDS))
    return synth.normalise(synth.envelope(tone, decay=0.2), 0.4)


class _FactRow(Row):
    def __init__(self, fact: Fact) -> None:
        self._name, self._value = Label(fact.name, muted=True), Label(fact.value)
        super().__init__(self._name, self._value.growing(), align=0)
        self._worrying = fact.worrying

    def measure(self, room: float) -> Size:
        self._name.sized(4.2 * self.theme.legible(None, self.scale))
        if self._worrying:
            self._value.recolor(mix(self.theme.danger, self.theme.ink, 0.35))
        return super().measure(room)


class DiagnosticsDialog(Dialog):
    def __init__(self, services: Services) -> None:
        self._services, self._trial = services, Trial(services.window)
        self._steps: Iterator[float] | None = self._trial.steps()
        self._progress = Label()
        self._rows = Column(padding=3)
        self._scroll = ScrollView(self._rows)
        self._keys = KeyMonitor()
        self._pointers, self._checks = PointerMonitor().growing(3), list[Fact]()
        self._inputs = Responsive(lambda area: area.rect.w > 1.3 * area.rect.h, self._arrange)
        self._tabs = Tabs({"machine": "这台电脑", "input": "试试输入"}, "machine", self._show)
        self._save = Button("保存报告", self._ask_where, name="report", tone=Tone.PRIMARY)
        super().__init__(
            "诊断",
            Column(self._tabs, self._scroll.growing(), self._inputs.growing()),
            Button("试听声音", self._play, name="sound"),
            self._save,
            cancel="返回",
            name="diagnostics",
            span=38,
            tall=True,
        )
        self._save.enabled = False
        self.set_focus(self._tabs.children[0])
        self._show("machine")

    def _arrange(self, wide: bool) -> Widget:
        return (Row if wide else Column)(self._pointers, self._keys.growing(2 if wide else 0))

    def _facts(self) -> Facts:
        facts = gather(self._services.window, self._services.audio.works)
        return {"检查": self._checks, **facts}

    def _show(self, tab: str) -> None:
        self._scroll.visible, self._inputs.visible = tab == "machine", tab == "input"
        if tab == "input":
            self.set_focus(self._keys)
        self._progress = Label("正在检查显卡…")
        facts = (fact for section in self._facts().values() for fact in section)
        place = Fact("日志", str(self._services.folders.logs))
        self._rows.replace(*[self._progress] * bool(self._steps), *map(_FactRow, (*facts, place)))

    @property
    def moving(self) -> bool:
        return super().moving or self._steps is not None

    def step(self, dt: float) -> None:
        if self._inputs.visible and not self.desktop.shows_focus and self.focus is not self._keys:
            self.set_focus(self._keys)  # or the first key tried would press the button last tapped
        if self._steps is None:
            return
        if (share := next(self._steps, None)) is not None:
            self._progress.text = f"正在检查显卡… {share:.0%}"
            return
        profile = self._services.profile
        storage = storage_fact(self._services.folders.data, str(profile.damage or profile.failure))
        self._checks = [*self._trial.facts, libraries_fact(), storage]
        self._steps, self._save.enabled = None, True
        self._show(self._tabs.value)

    def on_action(self, action: Action) -> bool:
        """The facts scroll first; at their end, the focus moves on."""
        return (self._scroll.visible and self._scroll.on_action(action)) or super().on_action(
            action
        )

    def on_key(self, key: str, phase: Phase) -> bool:
        """Keys on trial must not reach the game beneath, nor work the buttons."""
        if self._tabs.value == "machine" or self.focus is not self._keys:
            return False
        actions = self._services.keymaps[SHARED].actions(key)
        if not key.startswith(PAD):
            self._keys.note(key)
            return PASSED.isdisjoint(actions)
        if "ui.back" in actions and phase is Phase.REPEAT:
            self.destroy()
        return True

    def _play(self) -> None:
        audio, settings = self._services.audio, self._services.settings
        if not audio.works:
            toast(self, "没有找到能用的声音设备")
        elif not settings.number("audio.master") * settings.number("audio.effects"):
            toast(self, "总音量或音效被调到了 0，请先在“声音”里调高")
        else:
            for order, each in enumerate(CHIMES):
                self.clock.after(0.2 + 2 * order * CHIME_SECONDS, partial(self._ring, *each))

    def _ring(self, side: str, pan: float, note: str) -> None:
        self._services.audio.play(chime, note, pan=pan)
        toast(self, f"这一声应该从{side}边传来")

    def _ask_where(self) -> None:
        panda_log().drain()
        text = compose(self._facts(), self._services.settings, self._services.folders.logs)

        def write(file: Path, _: object) -> None:
            file.write_text(text, "utf-8-sig")

        ask_export(self, "诊断报告", [".txt"], write)
