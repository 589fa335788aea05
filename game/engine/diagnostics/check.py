"""`fangcun --check`: the 诊断 page's report, without a widget, so that it works when those fail."""

import os
import sys
from pathlib import Path

from game.engine.diagnostics.facts import gather
from game.engine.diagnostics.panda_log import panda_log
from game.engine.diagnostics.report import compose
from game.engine.diagnostics.trial import Trial
from game.engine.settings import Settings
from game.engine.storage import Store
from game.engine.window import Window, start_panda

SIZE = (640, 360)


def check(profile: Store, settings: Settings, logs: Path, headless: bool) -> tuple[str, bool]:
    """The report, and whether every shader compiled and the scene was drawn."""
    headless |= sys.platform == "linux" and not os.getenv("DISPLAY")
    base = start_panda(settings, headless)
    window = Window(base, profile, SIZE, headless)
    trial = Trial(window)
    for _ in trial.steps():
        window.pump()
    panda_log().drain()
    facts = {"检查": trial.facts, **gather(window, base.sfxManagerList[0].is_valid())}
    return compose(facts, settings, logs), trial.passed
