"""The settings page on which keys and gamepad controls are rebound."""

from collections.abc import Callable
from functools import partial

from game.engine.input.events import Button as Pointer
from game.engine.input.events import Gesture, Phase
from game.engine.input.keymap import ON_SCREEN, PAD, SHARED, Keymap
from game.engine.input.router import MOUSE_BUTTONS
from game.engine.services import Services
from game.engine.ui.canvas import CENTER
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label, Panel
from game.engine.ui.controls.values import Dropdown, Toggle
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget

UNBOUND = "未设置"
MOST_KEYS = 4  # of one device, for one action


def _keys_of(keymap: Keymap, action: str, pad: bool) -> tuple[str, ...]:
    return tuple(key for key in keymap.keys(action) if key.startswith(PAD) == pad)


class _MousePad(Panel):
    """A click or a turn of the wheel on it is taken as the new key."""

    def __init__(self, take: Callable[[str], None]) -> None:
        super().__init__(Label("要用鼠标键或滚轮，请在这里按", align=CENTER), padding=8)
        self._take = take

    def on_tap(self, gesture: Gesture) -> None:
        if gesture.button is not Pointer.FINGER:
            self._take(next(key for key, each in MOUSE_BUTTONS.items() if each is gesture.button))

    def on_wheel(self, notches: int) -> bool:
        self._take("wheel_down" if notches > 0 else "wheel_up")
        return True


class _Listener(Dialog):
    """Waits for one key, or for one gamepad control."""

    def __init__(self, keymap: Keymap, action: str, pad: bool, done: Callable[[], None]) -> None:
        self._keymap, self._action, self._pad, self._done = keymap, action, pad, done
        prompt = "请按手柄上的按键，或推动摇杆" if pad else "请按下新的按键"
        self._keep = Toggle("保留原有的按键", False, lambda _: None, name="keep")
        body = Column(Label(prompt, align=CENTER, muted=True), self._keep)
        usual = (key for binding in keymap.defaults.values() for key in binding.keys)
        if not pad and any(key in MOUSE_BUTTONS for key in usual):
            body.add(_MousePad(self._take))
        clear = Button("清除", lambda: self._bind(()), name="clear")
        super().__init__(keymap.defaults[action].label, body, clear, cancel="取消", name="rebind")
        self.set_focus(None)

    def on_key(self, key: str, phase: Phase) -> bool:
        """Esc, and the other device's keys, still work the dialog."""
        if key == "escape" or key.startswith(PAD) != self._pad:
            return False
        if phase is Phase.PRESS and not key.startswith((ON_SCREEN, "wheel")):
            self._take(key)
        return True

    def _take(self, key: str) -> None:
        kept = _keys_of(self._keymap, self._action, self._pad) if self._keep.value else ()
        self._bind(tuple(dict.fromkeys((*kept, key)))[-MOST_KEYS:])

    def _bind(self, keys: tuple[str, ...]) -> None:
        others = _keys_of(self._keymap, self._action, not self._pad)
        self._keymap.rebind(self._action, (*keys, *others))
        self.close_then(self._done)


class KeysPage(Column):
    """One game's actions, with buttons named `bind.<action>` and `bind.<action>.pad`."""

    def __init__(self, services: Services, game: str) -> None:
        self._keymaps = keymaps = services.keymaps
        titles = {each.id: each.title for each in services.catalog if keymaps[each.id].defaults}
        titles[SHARED] = "通用（菜单）"
        game = game if game in titles else SHARED
        self._rows = Column()
        self._buttons: dict[tuple[str, bool], Button] = {}
        self._warnings: dict[str, Label] = {}
        chooser = Dropdown("哪个游戏的按键", titles, game, self._show, name="keys.game")
        heads = (Label(text, align=CENTER, muted=True) for text in ("键盘和鼠标", "手柄"))
        super().__init__(chooser, self._row(Widget(), *heads), self._rows)
        self._show(game)

    @staticmethod
    def _row(name: Widget, *devices: Widget) -> Row:
        return Row(name.growing(3), *(device.growing(4) for device in devices))

    def reset(self) -> None:
        self._keymap.reset()
        self._update()

    def _show(self, game: str) -> None:
        self._keymap = self._keymaps[game]
        self._rows.replace()
        self._buttons, self._warnings = {}, {}
        for action, binding in self._keymap.defaults.items():
            for pad in (False, True):
                listen = partial(self._listen, action, pad)
                self._buttons[action, pad] = Button(
                    "", listen, name=f"bind.{action}" + ".pad" * pad
                )
            buttons = self._buttons[action, False], self._buttons[action, True]
            self._rows.add(self._row(Label(binding.label), *buttons))
            self._warnings[action] = self._rows.add(Label(muted=True))
        self._update()

    def _listen(self, action: str, pad: bool) -> None:
        self.push(_Listener(self._keymap, action, pad, self._update))

    def _update(self) -> None:
        for action, warning in self._warnings.items():
            clashes = self._keymaps.clashes(self._keymap.name, action)
            said = (f"{self._keymap.key_label(key)} 也用于“{other}”" for key, other in clashes)
            warning.text, warning.visible = "冲突：" + "，".join(said), bool(clashes)
            for pad in (False, True):
                keys, button = _keys_of(self._keymap, action, pad), self._buttons[action, pad]
                button.text = " / ".join(map(self._keymap.key_label, keys)) or UNBOUND
                clashing = any(key in keys for key, _ in clashes)
                button.tone = Tone.DANGER if clashing else Tone.PLAIN
                button.repaint()
