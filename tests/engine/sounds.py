"""Every cue and tune of every game, found by looking through the modules that make sounds."""

import importlib
import inspect
from functools import partial

from game.engine.content import load_config
from tests.player import ROOT

TUNES = {"tune", "music", "render", "drums"}
PARTS = {"sandbox.wonders.bell", "rogue.instruments"}  # of other sounds; or whole modules of them


def _module(name):
    return importlib.import_module(f"models_procedural.{name}")


def _configured(file, module, kind):
    return [
        (each,) for each in load_config(file, dict[str, getattr(_module(module), kind)]).values()
    ]


def _sandbox_effects():
    sounds = _module("sandbox.sounds")
    subjects = {
        **dict.fromkeys(("step", "dig", "place", "break"), sounds.MATERIALS),
        **dict.fromkeys(sounds.calls.EFFECTS, sounds.calls.MOODS),
        "whoosh": sounds.battle.WHOOSHES,
        "impact": sounds.battle.IMPACTS,
        "guard": ("warning", "parried", "broken", "blocked"),
        "surge": ("fire", "water"),
        **dict.fromkeys(("taotie", "flood_king"), sounds.battle.MOODS),
        "ride": sounds.travel_sounds.CUES,
        "neigh": sounds.calls.MOODS,
        "plop": ("", "bite"),
        "door": ("open", "shut"),
        "gate": ("open", "cross"),
        "dragon": sounds.wonders.CALLS,
        "switch": ("on", "off"),
        "piston": ("out", "in"),
        "firework": ("rise", "burst"),
        "note": sounds.machines.INSTRUMENTS,
        "whale_song": sounds.calls.MOODS,
    }
    return [(name, of) for name in sounds.EFFECTS for of in subjects.get(name, [""])]


def _rogue_loops():
    score = load_config("rogue/music.toml", _module("rogue.music").Score)
    return [(score, name) for name in score.pieces]


# What to call a maker with, where its parameters are not all whole numbers.
ARGUMENTS = {
    "handheld.sounds.tune": lambda: _configured("handheld/songs.toml", "handheld.sounds", "Song"),
    "rogue.music.music": _rogue_loops,
    "pod.songs.render": lambda: _configured("pod/songs.toml", "pod.songs", "Song"),
    "pod.sounds.chime": lambda: [(name,) for name in _module("pod.sounds").CHIMES],
    "pod.sounds.metronome": lambda: [(0.75, 8, 4)],
    "pod.sounds.knock": lambda: [(600,), (1500,), (3000,)],
    "sandbox.sounds.effect": _sandbox_effects,
    "sandbox.ambience.drip": lambda: [(900, 0.09)],
    "sandbox.ambience.tune": lambda: [(mood, 1) for mood in _module("sandbox.ambience").MOODS],
}


def all_sounds():
    """Yields the game, whether it is a tune, a name, and the way to make it."""
    for file in sorted((ROOT / "models_procedural").glob("*/*.py")):
        if "Samples" not in file.read_text("utf-8"):
            continue
        if f"{file.parent.name}.{file.stem}" in PARTS:
            continue
        game, module = file.parent.name, _module(f"{file.parent.name}.{file.stem}")
        for name, make in inspect.getmembers(module, inspect.isfunction):
            key, signature = f"{game}.{file.stem}.{name}", inspect.signature(make, eval_str=True)
            own = make.__module__ == module.__name__ and not name.startswith("_")
            if not own or key in PARTS or signature.return_annotation != module.Samples:
                continue
            needed = [p for p in signature.parameters.values() if p.default is p.empty]
            if key in ARGUMENTS:
                calls = ARGUMENTS[key]()
            else:
                assert all(p.annotation in (int, bool) for p in needed), f"add {key} to ARGUMENTS"
                calls = [(n,) * len(needed) for n in ((1, 2) if needed else (1,))]
                calls += [(False,)] * ([p.annotation for p in needed] == [bool])
            for number, arguments in enumerate(calls):
                plain = all(isinstance(each, int | str) for each in arguments)
                label = f"{key}{arguments if plain else [number]}"
                yield game, name in TUNES, label, partial(make, *arguments)
