"""Which keys and gamepad controls mean which actions: `config/keys/`, then the player's changes."""

from collections.abc import Mapping

import msgspec

from game.engine.content import load_config
from game.engine.paths import CONFIG
from game.engine.saves.storage import Store

PAD = "pad:"  # `pad:face_a`; an axis is two controls, `pad:left_x-` and `pad:left_x+`
ON_SCREEN = "action:"  # an on-screen key names its action directly
SHARED = "ui"  # the map that holds everywhere; its actions are `ui.accept` and so on

KEY_LABELS = {
    "arrow_left": "←", "arrow_right": "→", "arrow_up": "↑", "arrow_down": "↓", "space": "空格",
    "enter": "回车", "escape": "Esc", "backspace": "退格", "control": "Ctrl", "mouse1": "左键",
    "mouse2": "中键", "mouse3": "右键", "wheel_up": "滚轮上", "wheel_down": "滚轮下",
    "mouse4": "侧键 1", "mouse5": "侧键 2",
}  # fmt: skip
PAD_LABELS = {
    "face_a": "A", "face_b": "B", "face_x": "X", "face_y": "Y", "lshoulder": "LB",
    "rshoulder": "RB", "ltrigger": "LT", "rtrigger": "RT", "lstick": "按左摇杆",
    "rstick": "按右摇杆", "start": "菜单键", "back": "视图键", "dpad_left": "十字←",
    "dpad_right": "十字→", "dpad_up": "十字↑", "dpad_down": "十字↓", "left_x-": "左摇杆←",
    "left_x+": "左摇杆→", "left_y+": "左摇杆↑", "left_y-": "左摇杆↓", "right_x-": "右摇杆←",
    "right_x+": "右摇杆→", "right_y+": "右摇杆↑", "right_y-": "右摇杆↓",
}  # fmt: skip
EVERYWHERE = ("ui.fullscreen", "ui.screenshot")  # no game may mean something else by their keys


class Binding(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    keys: tuple[str, ...] = ()


class Keymap:
    def __init__(self, name: str, profile: Store, layout: Mapping[str, str]) -> None:
        file = CONFIG / "keys" / f"{name}.toml"
        declared = load_config(file, dict[str, Binding]) if file.exists() else {}
        prefix = f"{SHARED}." if name == SHARED else ""
        self.name, self._profile, self._layout = name, profile, layout
        self.defaults = {prefix + action: binding for action, binding in declared.items()}
        self._changed = profile.load(f"keys/{name}", dict[str, tuple[str, ...]]) or {}

    def keys(self, action: str) -> tuple[str, ...]:
        return self._changed.get(action, self.defaults[action].keys)

    def label(self, action: str) -> str:
        """The keyboard keys of an action, as a legend shows them."""
        keys = (key for key in self.keys(action) if not key.startswith(PAD))
        return " / ".join(map(self.key_label, keys))

    def key_label(self, key: str) -> str:
        """What is printed on a key or a gamepad's control."""
        if key.startswith(PAD):
            return PAD_LABELS.get(name := key.removeprefix(PAD), name.title())
        if len(key) == 1:
            char = self._layout.get(key, key)
            return char if char in "ßµÿ" else char.upper()  # those have no plain capital
        if "+" in key:
            return "+".join(map(self.key_label, key.split("+", 1)))
        return KEY_LABELS.get(key) or key.replace("_", " ").title()

    def actions(self, key: str) -> list[str]:
        return [
            action
            for action in self.defaults
            if key in self.keys(action) or key == ON_SCREEN + action
        ]

    def rebind(self, action: str, keys: tuple[str, ...]) -> None:
        self._changed[action] = keys
        self._profile.save({f"keys/{self.name}": self._changed})

    def reset(self) -> None:
        self._changed = {}
        self._profile.save({f"keys/{self.name}": None})


class Keymaps(dict[str, Keymap]):
    """Every game's map by its id, each loaded on first use."""

    def __init__(self, profile: Store) -> None:
        self._profile = profile
        self.layout: dict[str, str] = {}  # the character on each key whose print is not its name

    def clashes(self, name: str, action: str) -> list[tuple[str, str]]:
        """Each key of an action that also does something else, with the label of that.

        Two actions that share a key by default are never wanted at once, so they do not clash.
        """
        keymap = self[name]
        rivals = [(keymap, other) for other in keymap.defaults if other != action]
        rivals += [(self[SHARED], other) for other in EVERYWHERE if name != SHARED]
        usual = set(keymap.defaults[action].keys)
        return [
            (key, rival.defaults[other].label)
            for key in keymap.keys(action)
            for rival, other in rivals
            if key in rival.keys(other) and usual.isdisjoint(rival.defaults[other].keys)
        ]

    def __missing__(self, name: str) -> Keymap:
        return self.setdefault(name, Keymap(name, self._profile, self.layout))
