"""The speed of flight, the time and the weather."""

from functools import partial

from game.engine.settings import Settings
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.values import Slider, Tabs, Toggle
from game.engine.ui.layout import Column, Grid, Row
from game.sandbox.client.client import Client
from game.sandbox.common.movement import FASTEST_FLIGHT, SLOWEST_FLIGHT
from game.sandbox.common.sky import TIME_NAMES, TIMES
from game.sandbox.protocol.commands import HoldTime, SetFlightSpeed, SetOptions, SetTime
from game.sandbox.protocol.rights import may

WEATHER = "sandbox.weather"
FLIGHT_STEP = 0.25
NUDGE = 1 / 48  # of a day


def change_flight_speed(client: Client, steps: int) -> str:
    """Returns what to tell the player."""
    speed = client.motion.flight_speed + steps * FLIGHT_STEP
    speed = max(SLOWEST_FLIGHT, min(FASTEST_FLIGHT, speed))
    client.send(SetFlightSpeed(speed))
    return f"飞行速度 {speed:.0%}"


class WorldPage(Column):
    def __init__(self, client: Client, settings: Settings) -> None:
        speed = Slider(
            client.motion.flight_speed,
            (SLOWEST_FLIGHT, FASTEST_FLIGHT),
            FLIGHT_STEP,
            lambda value: client.send(SetFlightSpeed(value)),
            name="flight_speed",
            describe="{:.0%}".format,
        )
        super().__init__(Row(Label("飞行速度"), speed.growing()), padding=3)
        self._client = client
        if may(client.company.me.role, SetTime):
            self._add_time()
        if may(client.company.me.role, SetOptions):
            options, choose = settings.declared[WEATHER].options, partial(settings.set, WEATHER)
            self.add(Label("天气（选定以后不再变）"))
            self.add(Tabs(options, settings.choice(WEATHER), choose))

    def _add_time(self) -> None:
        client = self._client
        later = Button(
            "晚一点", lambda: client.send(SetTime((client.sky.days + NUDGE) % 1)), name="later"
        )
        times = (
            Button(name, partial(client.send, SetTime(TIMES[key])), name=f"time.{key}")
            for key, name in TIME_NAMES.items()
        )
        self.add(Row(Label(lambda: f"现在是 {client.sky.clock}").growing(), later))
        self.add(Grid(3, *times))
        self.add(
            Toggle("让时间停住", client.sky.held, lambda on: client.send(HoldTime(on)), name="hold")
        )
