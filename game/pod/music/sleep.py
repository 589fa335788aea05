"""The sleep timer's menu."""

import math
from functools import partial

from game.engine.ui.widget import Widget
from game.pod.system import System
from game.pod.ui.cells import show_menu

MINUTES = (15, 30, 60)


def ask_sleep_time(host: Widget, system: System) -> None:
    player = system.services.music
    stop_in = partial(setattr, player, "sleep_in")
    options = {f"播放 {minutes} 分钟后": partial(stop_in, 60.0 * minutes) for minutes in MINUTES}
    if player.sleep_in < math.inf:
        options["不再定时"] = partial(stop_in, math.inf)
    show_menu(host, "定时停止音乐", options)
