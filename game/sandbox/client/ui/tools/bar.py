"""The bar that builders have over the world. It also takes their clicks and taps for the tool."""

from collections.abc import Callable, Mapping
from functools import partial

from game.engine.geometry import Rect
from game.engine.input.events import Action, Gesture
from game.engine.input.keymap import PAD
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Repeating
from game.engine.ui.controls.display import Drawing, Label, LiveDrawing
from game.engine.ui.layout import Column, Row
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.render.context import SceneContext
from game.sandbox.client.ui.theme import draw_plaque
from game.sandbox.client.ui.tools.labels import SIZES, STEPS, TOOLS, TURNS, summary
from game.sandbox.client.ui.tools.toolbox import Toolbox
from game.sandbox.client.ui.touch import CornerButton
from game.sandbox.client.workbench import Tool
from game.sandbox.protocol.tools import Undo
from models_procedural.color import BLACK, WHITE, fade, rgb

DAB_SECONDS = 0.18
CAPTION_ROOM = 16  # under the keys


class _Key(CornerButton):
    """It has its name under it."""

    def __init__(self, text: str, name: str, command: Callable[[], object]) -> None:
        action = name if name in ("tools", "undo", "redo") else ""
        super().__init__(text, f"build_{name}", command, action)
        self.name = name

    def showing(self) -> tuple[str, bool]:
        return (self.text, self.lit) if self.desktop.input.finger else super().showing()

    def show(self, text: str, symbol: str) -> None:
        if (text, symbol) != (self.text, self._symbol):
            self.text, self._symbol = text, symbol
            self.repaint()


class _SizeKey(Repeating, _Key):
    """It goes on while it is held."""


class ToolBar(Widget):
    def __init__(
        self,
        client: Client,
        context: Callable[[], SceneContext],
        commands: Mapping[str, Callable[[], object]],
    ) -> None:
        super().__init__()
        self._client, self._context, self._commands = client, context, commands
        self._bench = client.workbench
        self._keys: dict[str, _Key] = {}
        self._held = False  # the button, with a brush
        self._finger: Gesture | None = None  # one that is held down
        self._pause = 0.0
        self._pad = False
        self._steps: tuple[object, ...] = ()  # to undo and to redo, as last shown
        self._left_at: dict[Tool, str] = {}

    def _build(self) -> None:
        bench = self._bench
        commands: dict[str, tuple[str, Callable[[], object]]] = {
            "tools": ("营造", self.open),
            "undo": ("撤销", partial(self._client.send, Undo())),
            "redo": ("重做", partial(self._client.send, Undo(redo=True))),
            "shrink": ("减", partial(bench.grow, -1)),
            "grow": ("加", partial(bench.grow, 1)),
            "turn": ("旋转", bench.turn),
            "flip": ("翻转", bench.flip),
            "confirm": ("落成", bench.click),
            "cancel": ("收起", self._back),
        }
        for name, (text, command) in commands.items():
            kind = _SizeKey if name in ("shrink", "grow") else _Key
            self._keys[name] = kind(text, name, command)
        keys = list(self._keys.values())
        self._extras = Row(*keys[3:], gap=4)
        self._hints = words = Drawing(
            lambda pen, area: draw_plaque(pen, area, self.theme),
            Column(Label(self._words), padding=4),
        )
        bar = Column(
            Row(Row(*keys[:3], gap=4), self._extras, gap=12), words, gap=CAPTION_ROOM, align=0
        )
        self.add(bar.anchored(0, 0, 6, 6))
        progress = LiveDrawing(lambda: self._client.tools.percent, _paint_progress)
        self.add(progress.sized(160, 16).anchored(0.5, 0.5, 0, 40))

    def open(self) -> None:
        self._held = False
        self.desktop.shows_focus |= self._pad
        self.push(Toolbox(self._client, self._commands, self._left_at))

    def _back(self) -> None:
        """One step: first the point that is set, and then the tool."""
        self._bench.choose(self._bench.tool if self._bench.anchor else "hand")

    @property
    def bottom(self) -> float:
        """Of its keys' captions, or of its hints."""
        if not (self.children and (bar := self.children[0]).visible):
            return 0
        return bar.rect.bottom + CAPTION_ROOM * (not self._hints.visible)

    @property
    def active(self) -> bool:
        return self._bench.tool != "hand"

    @property
    def _by_finger(self) -> bool:
        return self.desktop.input.finger and not self._pad

    def _words(self) -> str:
        bench = self._bench
        if not self.active:
            return "镜像已开" * (self._client.tools.mirror != (None, None))
        step = STEPS[bench.tool][bool(bench.anchor)]
        if self._by_finger:
            if self._needs_confirming:
                return f"{summary(bench)}\n轻点或按住拖动来摆放，再点“落成”"
            return f"{summary(bench)}\n{'按住' if bench.tool == 'brush' else '轻点'}：{step}"
        uses = {"attack": step, "use": "操作和选项", "split": TURNS.get(bench.tool)}
        uses |= {"flip": "翻转" * (bench.tool == "paste"), "grow": SIZES.get(bench.tool)}
        hints = (f"{self._key_name(action)}：{what}" for action, what in uses.items() if what)
        return "\n".join((summary(bench), *hints))

    def _key_name(self, action: str) -> str:
        keymap = self.keymap
        keys = [key for key in keymap.keys(action) if key.startswith(PAD) == self._pad]
        name = keymap.key_label(keys[0]) if keys else ""
        return f"{self._key_name('shrink')} {name}" if action == "grow" else name

    @property
    def _needs_confirming(self) -> bool:
        """A finger cannot hover, so its tap only moves the preview."""
        return self._bench.tool not in ("brush", "mirror") and self._bench.order is not None

    def step(self, dt: float) -> None:
        bench, finger = self._bench, self._by_finger
        if not (allowed := bench.allowed):
            bench.choose("hand")
        elif not self.children:
            self._build()
        for child in self.children:
            child.visible = allowed and self.screen.active
        if not allowed:
            return
        self._show_keys(finger)
        if not (self.active and self.screen.active):
            self._held, self._finger = False, None
            return
        if self._finger:
            self._aim_under(self._finger)
        elif not finger or not bench.cursor:
            bench.aim(self._client.motion.eye, self._client.motion.ray)
        self._pause -= dt
        if bench.tool == "brush" and (self._held or self._finger) and self._pause <= 0:
            self._pause = DAB_SECONDS
            bench.sweep()

    def _show_keys(self, finger: bool) -> None:
        bench, keys, tool = self._bench, self._keys, self._bench.tool
        keys["tools"].show(TOOLS[tool] if self.active else "营造", f"build_{tool}")
        keys["turn"].show(TURNS.get(tool, ""), "build_turn")
        keys["cancel"].show("取消" if bench.anchor else "收起", "build_cancel")
        if (steps := (self._client.tools.undos, self._client.tools.redos)) != self._steps:
            self._steps = steps
            for name, count in zip(("undo", "redo"), steps, strict=True):
                keys[name].fade(1 if count else 0.45)
        self._hints.visible = self.active or self._client.tools.mirror != (None, None)
        self._extras.visible = self.active and finger
        keys["grow"].visible = keys["shrink"].visible = tool in SIZES
        keys["turn"].visible, keys["flip"].visible = tool in TURNS, tool == "paste"
        keys["confirm"].lit = keys["confirm"].visible = self._needs_confirming

    def _click(self) -> None:
        self._pause = DAB_SECONDS
        self._bench.click()

    def _aim_under(self, gesture: Gesture) -> None:
        context, (x, y), area = self._context(), gesture.position, self.screen.bounds
        self._pad = False
        self._bench.aim(context.eye, context.ray_through(x / area.w, y / area.h))

    def tap(self, gesture: Gesture) -> None:
        self._aim_under(gesture)
        if not self._needs_confirming:
            self._click()

    def hold(self, gesture: Gesture) -> None:
        self._finger = gesture
        if self._bench.tool == "brush":
            self.tap(gesture)

    def steers(self, gesture: Gesture) -> bool:
        return gesture is self._finger

    def release(self, gesture: Gesture) -> None:
        if gesture is self._finger:
            self._finger = None
            if self._bench.tool != "brush" and not gesture.cancelled:
                self.tap(gesture)

    def act(self, action: Action) -> bool:
        """False for what is not a builder's, which may be another action of the same key."""
        bench, name = self._bench, action.id
        if not bench.allowed:
            return False
        if down := self.desktop.input.keys.down:
            self._pad = any(key.startswith(PAD) for key in down)
        once: dict[str, Callable[[], object]] = {"tools": self.open}
        repeating: dict[str, Callable[[], object]] = {
            "undo": partial(self._client.send, Undo()),
            "redo": partial(self._client.send, Undo(redo=True)),
        }
        if self.active:
            once |= {"attack": self._aim_and_click, "use": self.open, "split": bench.turn}
            once |= {"flip": bench.flip} if bench.tool == "paste" else {}
            once |= {"pause": self._back} if not self._pad else {"dodge": bench.turn}
            repeating |= {"grow": partial(bench.grow, 1), "shrink": partial(bench.grow, -1)}
        if action.released:
            self._held &= name != "attack"
            return False  # so that a button which was down before the tool was taken is let go
        if name in repeating or (name in once and action.pressed):
            (repeating | once)[name]()
        return name in once or name in repeating

    def _aim_and_click(self) -> None:
        self._bench.aim(self._client.motion.eye, self._client.motion.ray)
        self._held = True
        self._click()


def _paint_progress(pen: Canvas, area: Rect, percent: int | None) -> None:
    if percent is not None:
        pen.box(area, fade(BLACK, 0.6), border=1, border_color=rgb("#b88a3c"))
        inner = area.inset(2)
        pen.box(inner._replace(w=max(1, inner.w * percent / 100)), rgb("#a82a1f"))
        pen.text(f"正在施工 {percent}%", *area.center, WHITE, align=CENTER, shadow=BLACK)
