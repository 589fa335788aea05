"""The controls for a world's rules, in the form for a new world and in its settings."""

from collections.abc import Callable

from msgspec.structs import replace

from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.values import Toggle
from game.engine.ui.dialogs.dialog import confirm
from game.engine.ui.layout import Column, Row
from game.sandbox.common.world_rules import WorldRules

SWITCHES = {"protect_builds": "野火和妖怪不毁我的建筑", "fire_spreads": "火会蔓延"}
LOCK = "锁定生存模式"
LOCK_MEANS = "不能再切到创造模式，不能指定天气，作弊命令也不能用"


class RulesForm(Column):
    """A world that exists is asked about before it is locked, since that cannot be undone."""

    def __init__(self, rules: WorldRules, change: Callable[[WorldRules], object], *, new: bool):
        super().__init__()
        self.rules, self._change, self._new = rules, change, new
        self._build()

    def _build(self) -> None:
        self.replace(*(self._toggle(text, name) for name, text in SWITCHES.items()))
        if self._new:
            self.add(self._toggle(f"{LOCK}（不能作弊）", "locked"))
        elif self.rules.locked:
            self.add(Label(f"已{LOCK}：{LOCK_MEANS}", muted=True))
        else:
            self.add(
                Row(Label(LOCK).growing(2), Button("锁定…", self._ask, name="lock").growing(3))
            )

    def unlock(self) -> None:
        """Of a world that is yet to be made."""
        self.rules = replace(self.rules, locked=False)
        self._build()

    def _toggle(self, text: str, rule: str) -> Toggle:
        return Toggle(text, getattr(self.rules, rule), lambda on: self._set(rule, on), name=rule)

    def _set(self, rule: str, on: bool) -> None:
        self.rules = replace(self.rules, **{rule: on})
        self._change(self.rules)

    def _ask(self) -> None:
        def lock() -> None:
            self._set("locked", True)
            self._build()

        confirm(self, LOCK, f"锁定以后，这个世界{LOCK_MEANS}，而且无法解锁。", "锁定", lock)
