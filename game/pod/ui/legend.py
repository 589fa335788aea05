"""Keys in a legend, as the player has bound them and as their keyboard prints them."""

import re

from game.engine.input.keymap import Keymap


def name_keys(keymap: Keymap, text: str) -> str:
    """Each `{action}` becomes the first key of that action."""
    return re.sub(r"\{(\w+)\}", lambda match: keymap.label(match[1]).partition(" / ")[0], text)
