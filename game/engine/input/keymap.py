"""Which keys and gamepad controls mean which actions: `config/keys/`, then the player's changes."""

import msgspec

from game.engine.content import load_config
from game.engine.paths import CONFIG
from game.engine.storage import Store

PAD = "pad:"  # `pad:face_a`; an axis is two controls, `pad:left_x-` and `pad:left_x+`
ON_SCREEN = "action:"  # an on-screen key names its action directly
SHARED = "ui"  # the map that holds everywhere; its actions are `ui.accept` and so on

KEY_LABELS = {
    "arrow_left": "←", "arrow_right": "→", "arrow_up": "↑", "arrow_down": "↓", "space": "空格",
    "enter": "回车", "escape": "Esc", "backspace": "退格", "control": "Ctrl", "mouse1": "左键",
    "mouse2": "中键", "mouse3": "右键", "wheel_up": "滚轮上", "wheel_down": "滚轮下",
}  # fmt: skip


class Binding(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    keys: tuple[str, ...] = ()


def key_label(key: str) -> str:
    return KEY_LABELS.get(key, key.replace("_", " ").title())


class Keymap:
    def __init__(self, name: str, profile: Store) -> None:
        file = CONFIG / "keys" / f"{name}.toml"
        declared = load_config(file, dict[str, Binding]) if file.exists() else {}
        prefix = f"{SHARED}." if name == SHARED else ""
        self.name, self._profile = name, profile
        self.defaults = {prefix + action: binding for action, binding in declared.items()}
        self._changed = profile.load(f"keys/{name}", dict[str, tuple[str, ...]]) or {}

    def keys(self, action: str) -> tuple[str, ...]:
        return self._changed.get(action, self.defaults[action].keys)

    def label(self, action: str) -> str:
        """The keyboard keys of an action, as a legend shows them."""
        return " / ".join(key_label(key) for key in self.keys(action) if not key.startswith(PAD))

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

    def __missing__(self, name: str) -> Keymap:
        return self.setdefault(name, Keymap(name, self._profile))
