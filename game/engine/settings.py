"""Settings: declared in `config/settings/`, kept in the profile, overridable for one run."""

import math
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from game.engine.content import load_config
from game.engine.errors import PlayerError
from game.engine.paths import CONFIG
from game.engine.saves.storage import Store

Value = bool | float | str

SWITCH_WORDS = dict.fromkeys(("true", "on", "yes", "1"), True) | dict.fromkeys(
    ("false", "off", "no", "0"), False
)


class Setting(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A switch, a number in `range`, or one of `options` (id to label), as its default is."""

    label: str
    default: Value
    section: str = ""
    range: tuple[float, float] = (0, 1)
    step: float = 0.05
    unit: str = ""  # "%" shows the number times 100
    zero: str = ""  # what 0 means, for a number that may be that too, below its range
    options: dict[str, str] = {}
    local: bool = False  # it belongs to one save, such as a world: see `Settings.kept_in`

    def accepts(self, value: object) -> bool:
        if isinstance(self.default, bool):
            return isinstance(value, bool)
        if isinstance(self.default, str):
            return isinstance(value, str) and (value in self.options or not self.options)
        if self.zero and value == 0:
            return True
        return isinstance(value, int | float) and self.range[0] <= value <= self.range[1]

    def parse(self, text: str) -> Value | None:
        if isinstance(self.default, bool):
            return SWITCH_WORDS.get(text)
        if isinstance(self.default, str):
            return text
        try:
            return float(text) if math.isfinite(float(text)) else None
        except ValueError:
            return None

    def allowed(self) -> str:
        if isinstance(self.default, bool):
            return "true 或 false"
        numbers = f"{self.range[0]:g} 到 {self.range[1]:g} 之间的数"
        return "、".join(self.options) or numbers + f"，或 0（{self.zero}）" * bool(self.zero)


class Settings:
    """Keys are `<file name>.<table name>`, such as `sandbox.view_distance`."""

    def __init__(self, profile: Store) -> None:
        self.declared = {
            f"{file.stem}.{name}": setting
            for file in sorted((CONFIG / "settings").glob("*.toml"))
            for name, setting in load_config(file, dict[str, Setting]).items()
        }
        self._profile = profile
        self._saved = profile.load("settings", dict[str, Value]) or {}
        self._values = {
            key: self._saved[key] if setting.accepts(self._saved.get(key)) else setting.default
            for key, setting in self.declared.items()
        }
        self._watchers: list[tuple[str, Callable[[], object]]] = []
        self._overridden: set[str] = set()
        self._local: dict[str, Value] | None = None

    def value(self, key: str) -> Value:
        return self._values[key]

    def flag(self, key: str) -> bool:
        return bool(self._values[key])

    def number(self, key: str) -> float:
        return float(self._values[key])

    def choice(self, key: str) -> str:
        return str(self._values[key])

    def set(self, key: str, value: Value, *, remember: bool = True) -> None:
        if not self.declared[key].accepts(value):
            raise ValueError(f"{key} cannot be {value!r}")
        changed, self._values[key] = self._values[key] != value, value
        if remember and self.declared[key].local and self._local is not None:
            self._local[key] = value
            self._overridden.discard(key)
        elif remember and self._saved.get(key) != value:
            self._saved[key] = value
            self._profile.save({"settings": self._saved})
        for prefix, react in tuple(self._watchers):
            if changed and key.startswith(prefix):
                react()

    def reset(self, prefix: str) -> None:
        for key, setting in self.declared.items():
            if key.startswith(prefix):
                self.set(key, setting.default)

    def override(self, assignment: str) -> None:
        """Apply a `KEY=VALUE` from the command line, for this run only."""
        key, _, text = unicodedata.normalize("NFKC", assignment).lower().partition("=")
        setting = self.declared.get(key := key.strip())
        if setting is None:
            raise PlayerError(f"没有名为 {key} 的设置。")
        value = setting.parse(text.strip())
        if value is None or not setting.accepts(value):
            raise PlayerError(f"设置 {key} 应为 {setting.allowed()}。")
        self.set(key, value, remember=False)
        self._overridden.add(key)

    def shown(self, key: str) -> bool:
        """Whether a settings page offers it now."""
        setting = self.declared[key]
        return bool(setting.section) and (self._local is not None or not setting.local)

    def initial(self, key: str) -> Value:
        """What a new save starts with."""
        return self._values[key] if key in self._overridden else self.declared[key].default

    @contextmanager
    def kept_in(self, values: dict[str, Value]) -> Iterator[None]:
        """Meanwhile, local settings are read from and written to `values`.

        One that `values` lacks takes the profile's, under which that save was played until now.
        The command line still overrides both, for this run.
        """
        before = {key: self._values[key] for key, each in self.declared.items() if each.local}
        for key in before:
            setting = self.declared[key]
            candidates = (values.get(key), self._saved.get(key), setting.default)
            values[key] = next(
                each for each in candidates if each is not None and setting.accepts(each)
            )
            if key not in self._overridden:
                self._values[key] = values[key]
        self._local = values
        try:
            yield
        finally:
            self._local = None
            self._values |= before

    def watch(self, prefix: str, react: Callable[[], object]) -> Callable[[], None]:
        """Call `react` when a key with this prefix changes. Returns the way to stop."""
        watcher = (prefix, react)
        self._watchers.append(watcher)
        return lambda: self._watchers.remove(watcher)
