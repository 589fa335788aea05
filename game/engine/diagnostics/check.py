"""`fangcun --check`: the 诊断 page's report. It changes no save, and tells what it can even when
a library, the driver or the profile is broken, so each is imported only as it is tried."""

from __future__ import annotations

import logging
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine.diagnostics import facts as machine
from game.engine.diagnostics.facts import Fact, Facts
from game.engine.diagnostics.report import compose
from game.engine.errors import DriverError
from game.engine.paths import Folders

if TYPE_CHECKING:
    from game.engine.saves.storage import Store
    from game.engine.settings import Settings

SIZE = (640, 360)

log = logging.getLogger(__name__)


def check(folders: Folders, overrides: Sequence[str], headless: bool) -> tuple[str, bool]:
    """The report, and whether every library loaded, every shader compiled and the scene drew."""
    libraries = machine.libraries_fact()
    facts: Facts = {"检查": [], "程序": machine.program_facts()}
    settings, problem, passed = None, "", False
    with ExitStack() as scope:
        try:
            from game.engine.settings import Settings

            profile, problem = _read_profile(folders.profile)
            settings = Settings(scope.enter_context(closing(profile)))
            for assignment in overrides:
                settings.override(assignment)
            passed = _try_graphics(facts, profile, settings, headless)
        except (ImportError, OSError):
            log.exception("Checking")
            facts["检查"].append(Fact("显卡", "程序的文件不全，没能检查", True))
    facts["检查"] += [libraries, machine.storage_fact(folders.data, problem)]
    log.info("%s", machine.as_text(facts))
    return compose(facts, settings, folders.logs), passed and not libraries.worrying


def _read_profile(path: Path) -> tuple[Store, str]:
    """A store that never writes to its file, and what is wrong with that."""
    from game.engine.jobs import Progress
    from game.engine.saves.storage import Store
    from game.engine.saves.storefile import StoreError

    if not os.path.lexists(path):
        return Store(None), ""
    try:
        profile = Store(path, detached=True)
    except StoreError as error:
        return Store(None), str(error)
    profile.verify(Progress())
    return profile, str(profile.damage or "")


def _try_graphics(facts: Facts, profile: Store, settings: Settings, headless: bool) -> bool:
    from game.engine.diagnostics.panda_log import panda_log
    from game.engine.diagnostics.trial import Trial
    from game.engine.rendering.window import Window, any_driver, start_panda

    headless |= sys.platform == "linux" and not os.getenv("DISPLAY")
    base = None
    try:
        base = start_panda(settings, headless)
        window = Window(base, profile, SIZE, headless)
        trial = Trial(window)
        for _ in trial.steps():
            window.pump()
    except DriverError as error:
        facts["检查"].append(Fact("显卡", str(error).rpartition("：")[2], True))
        if base and (driver := any_driver(base)):
            facts["画面"] = machine.driver_facts(driver)
        return False
    finally:
        panda_log().drain()
    facts["检查"] += trial.facts
    facts |= machine.gather(window, base.sfxManagerList[0].is_valid())
    return trial.passed
