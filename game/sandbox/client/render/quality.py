"""What to draw: a preset, or a rung of `auto`'s ladder, with the player's exceptions to it."""

from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from game.engine.settings import Settings

RUNG = "sandbox.auto_quality"


@dataclass(frozen=True)
class Quality:
    view: float = 256
    detail: float = 72  # blocks drawn one by one out to here
    render_scale: float = 1.0
    brightness: float = 0.75  # lifts dim light
    shadows: bool = False
    reflections: bool = False
    bloom: bool = False
    sun_shafts: bool = False
    antialiasing: bool = False  # of edges, and of textures near and far
    ambient_occlusion: bool = True
    fog: bool = True
    particles: bool = True
    precipitation: bool = True
    clouds: bool = True
    held_light: bool = True


class Rung(NamedTuple):
    preset: str
    detail: float
    view: float
    dearer: int = 2  # at most so many times as dear to draw as the rung below


_HIGH = Quality(detail=128, shadows=True, reflections=True, bloom=True, sun_shafts=True)
PRESETS = {
    "low": Quality(detail=48, particles=False, clouds=False),
    "medium": Quality(),
    "high": _HIGH,
    "ultra": replace(_HIGH, view=512, detail=256, antialiasing=True),
}
# From the bottom, by the options of `RUNG`.
LADDER = {
    "least": Rung("low", 32, 96),
    "low_near": Rung("low", 48, 160),
    "low": Rung("low", 48, 256),
    "medium": Rung("medium", 72, 256),
    "medium_far": Rung("medium", 104, 384),
    "high": Rung("high", 128, 384, dearer=3),
    "high_far": Rung("high", 160, 512),
    "ultra": Rung("ultra", 192, 512),
    "ultra_far": Rung("ultra", 256, 1024),
}
SWITCHES = [field.name for field in fields(Quality) if field.type is bool]


def preset(settings: Settings) -> str:
    chosen = settings.choice("sandbox.quality")
    return LADDER[settings.choice(RUNG)].preset if chosen == "auto" else chosen


def preset_name(settings: Settings) -> str:
    return settings.declared["sandbox.quality"].options[preset(settings)]


def chosen_quality(settings: Settings, rung: str = "") -> Quality:
    """In `auto`, as it would be on that `rung`; by default, on the one that it has reached."""
    if (chosen := settings.choice("sandbox.quality")) == "auto":
        name, detail, view, _ = LADDER[rung or settings.choice(RUNG)]
        usual = replace(PRESETS[name], detail=detail, view=view)
    else:
        usual = PRESETS[chosen]
    choices = {name: settings.choice(f"sandbox.{name}") for name in SWITCHES}
    return replace(
        usual,
        detail=settings.number("sandbox.detail_distance") or usual.detail,
        view=settings.number("sandbox.view_distance") or usual.view,
        brightness=settings.number("sandbox.brightness"),
        render_scale=settings.number("sandbox.render_scale"),
        **{name: choice == "on" for name, choice in choices.items() if choice != "preset"},
    )
