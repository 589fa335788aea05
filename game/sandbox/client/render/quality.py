"""What to draw: a preset, the player's exceptions to it, and stepping down on a slow machine."""

import statistics
from dataclasses import dataclass, fields, replace

from game.engine.settings import Settings

SLOW_FRAME = 1 / 27  # seconds
JUDGED_SECONDS = 4.0
LEAST_DETAIL = 32  # blocks
PRESET_NAMES = {"high": "高", "medium": "中", "low": "低"}


@dataclass(frozen=True)
class Quality:
    view: float = 192
    detail: float = 72  # blocks drawn one by one out to here
    render_scale: float = 1.0
    brightness: float = 0.75  # lifts dim light
    shadows: bool = False
    reflections: bool = False
    bloom: bool = False
    sun_shafts: bool = False
    ambient_occlusion: bool = True
    fog: bool = True
    particles: bool = True
    precipitation: bool = True
    clouds: bool = True
    held_light: bool = True


PRESETS = {
    "high": Quality(detail=128, shadows=True, reflections=True, bloom=True, sun_shafts=True),
    "medium": Quality(),
    "low": Quality(detail=48, particles=False, clouds=False),
}
SWITCHES = [field.name for field in fields(Quality) if field.type is bool]


def preset(settings: Settings) -> str:
    chosen = settings.choice("sandbox.quality")
    return settings.choice("sandbox.auto_quality") if chosen == "auto" else chosen


def chosen_quality(settings: Settings) -> Quality:
    choices = {name: settings.choice(f"sandbox.{name}") for name in SWITCHES}
    usual, detail = PRESETS[preset(settings)], settings.number("sandbox.detail_distance")
    return replace(
        usual,
        detail=max(detail, LEAST_DETAIL) if detail else usual.detail,
        view=settings.number("sandbox.view_distance"),
        brightness=settings.number("sandbox.brightness"),
        render_scale=settings.number("sandbox.render_scale"),
        **{name: choice == "on" for name, choice in choices.items() if choice != "preset"},
    )


class Governor:
    """In `auto`, goes down a preset when frames stay slow."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._frames: list[float] = []
        self._seconds = 0.0

    def watch(self, dt: float) -> str | None:
        """Returns what to tell the player, if it has just changed the quality."""
        self._frames.append(dt)
        self._seconds += dt
        if self._seconds < JUDGED_SECONDS:
            return None
        typical, self._frames, self._seconds = statistics.median(self._frames), [], 0.0
        now, order = preset(self._settings), list(PRESETS)
        if (
            self._settings.choice("sandbox.quality") != "auto"
            or typical < SLOW_FRAME
            or now == "low"
        ):
            return None
        lower = order[order.index(now) + 1]
        self._settings.set("sandbox.auto_quality", lower)
        return f"画面不够流畅，画质已自动调到“{PRESET_NAMES[lower]}”，可在设置里更改"
