"""Names the controls of whatever the player is holding: keys, a gamepad or the screen."""

from game.engine.input.keymap import PAD
from game.engine.ui.widget import Widget
from game.sandbox.content.goals import PRESSES, Goal


def key_name(widget: Widget, action: str) -> str:
    """The first control of an action. A finger has none, and a gamepad may not."""
    keymap, source = widget.keymap, widget.desktop.input
    for key in () if source.finger else keymap.keys(action):
        if key.startswith(PAD) == source.keys.on_pad:
            return keymap.key_label(key)
    return ""


def journal_shares_map_button(widget: Widget) -> bool:
    """A gamepad has no button left for the journal, unless the player has given it one."""
    source = widget.desktop.input
    return source.keys.on_pad and not (source.finger or key_name(widget, "journal"))


def journal_key_name(widget: Widget) -> str:
    if journal_shares_map_button(widget) and (key := key_name(widget, "map")):
        return f"按住 {key}"
    return key_name(widget, "journal")


def goal_hint(widget: Widget, goal: Goal) -> str:
    hint = goal.hint
    for mark, press in PRESSES.items():
        if mark in hint:
            key = key_name(widget, press.action)
            words = f"{press.verb}{' ' * key.isascii()}{key}" if key else press.by_touch
            hint = hint.replace(mark, words)
    return hint
