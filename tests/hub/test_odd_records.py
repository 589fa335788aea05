"""A small game's record that no play could have made is set aside, and never reaches a screen."""

import msgspec
import pytest

from game.engine.saves.storage import Store
from game.handheld.rules.records import Records
from game.pod.rules.calculator import Calculator
from game.pod.rules.chats import Thread
from game.pod.rules.notes import TextNote
from game.pod.rules.timekeeping import Alarm, Timepieces
from game.pod.rules.web import BrowserState
from game.tetromino.play import Play

FALLING = {"chance": {"state": 1}, "phase": "falling", "piece": {"kind": "T", "x": 3, "y": 0}}


@pytest.mark.parametrize(
    ("kind", "sound", "odd"),
    [
        (TextNote, {"number": 1, "text": "", "changed": 1e9}, {"changed": 1e308}),
        (Timepieces, {}, {"countdown_seconds": 24 * 3600}),
        (Alarm, {"hour": 23, "minute": 59, "days": [6]}, {"days": [7]}),
        (BrowserState, {}, {"trail": []}),
        (Thread, {}, {"said": -9}),
        (Calculator, {"entry": "-0."}, {"entry": ""}),
        (Calculator, {"pending": [["1", "+"]], "awaiting": True}, {"pending": []}),
        (Calculator, {"value": "1e160"}, {"value": "NaN"}),
        (Records, {}, {"best": -1}),
        (Play, FALLING, {"piece": {"kind": "T", "x": 99, "y": 0}}),
    ],
)
def test_it_is_set_aside(kind, sound, odd):
    store = Store(None)
    store.save({"sound": sound, "odd": sound | odd})
    assert (store.load("sound", kind) is None, store.load("odd", kind)) == (False, None)
    assert store.read("damaged/0/odd") == msgspec.json.encode(sound | odd)
    store.close()
