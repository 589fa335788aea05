"""What is printed on the keys. Keys are named by position, but legends must name the print."""

import string

from panda3d.core import ButtonMap

# Digits keep their names: every layout prints them, even where they need Shift.
MOVABLE = frozenset(string.ascii_lowercase + string.punctuation)
LAST_LATIN = "ÿ"  # keyboards for other scripts also carry the Latin letters, in the usual places


def printed_keys(keyboard: ButtonMap) -> dict[str, str]:
    """The character on each key whose print is not its name."""
    found: dict[str, str] = {}
    for index in range(keyboard.get_num_buttons()):
        key = keyboard.get_raw_button(index).name
        char = keyboard.get_mapped_button_label(index) or keyboard.get_mapped_button(index).name
        if key in MOVABLE and len(char) == 1 and " " < char <= LAST_LATIN and char.isprintable():
            found.setdefault(key, char.lower())  # the number pad repeats some names, later
    return {key: char for key, char in found.items() if key != char}
