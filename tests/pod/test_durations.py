"""The stopwatch, the countdown and a snooze, when the computer's clock is changed."""

import datetime
from types import SimpleNamespace

import msgspec
import pytest

from game.engine import clock
from game.engine.clock import Calendar
from game.pod.rules.timekeeping import Timepieces
from tests.pod.test_play import taps

HOUR = 3600


@pytest.fixture
def computer(monkeypatch):
    """Its two clocks, as the real calendar reads them."""
    clocks = SimpleNamespace(wall=1.9e9, uptime=500.0)

    def wait(seconds):
        clocks.wall, clocks.uptime = clocks.wall + seconds, clocks.uptime + seconds

    dates = SimpleNamespace(now=lambda: datetime.datetime.fromtimestamp(clocks.wall))
    monkeypatch.setattr(clock, "datetime", SimpleNamespace(datetime=dates))
    monkeypatch.setattr(clock, "uptime", lambda: clocks.uptime)
    clocks.wait = wait
    return clocks


def saved(times, calendar):
    times.stamp(calendar)
    return msgspec.json.decode(msgspec.json.encode(times), type=Timepieces)


@pytest.mark.parametrize("change", [-HOUR, HOUR])
def test_a_change_of_the_clock_adds_and_takes_nothing(computer, change):
    calendar, times = Calendar(), Timepieces()
    times.stopwatch.toggle(times.steady(calendar))
    computer.wait(30)
    times = saved(times, calendar)  # the device is put away
    computer.wall += change
    computer.wait(5)
    assert times.stopwatch.elapsed(times.steady(calendar)) == 35
    times = saved(times, calendar)  # and the program is closed
    computer.wait(100)
    assert times.stopwatch.elapsed(times.steady(Calendar())) == 135


@pytest.mark.parametrize(
    ("set_back", "restarted", "passed"), [(HOUR, False, 600), (0, True, 600), (HOUR, True, 0)]
)
def test_time_passes_while_the_program_is_closed(computer, set_back, restarted, passed):
    calendar, times = Calendar(), Timepieces()
    times.stopwatch.toggle(times.steady(calendar))
    computer.wait(30)
    times = saved(times, calendar)
    computer.wait(600)
    computer.wall -= set_back
    computer.uptime = 20 if restarted else computer.uptime
    assert times.stopwatch.elapsed(times.steady(Calendar())) == 30 + passed


def test_a_stopwatch_that_the_first_release_saved_runs_on(computer):
    old = {"stopwatch": {"banked": 2, "started": computer.wall - 90}, "seen": computer.wall - 60}
    times = msgspec.convert(old, Timepieces)
    assert times.stopwatch.elapsed(times.steady(Calendar())) == 92


def test_on_the_device_nothing_waits_for_a_clock_that_was_set_back(pod):
    player = pod()
    assert {"上午", "12:29", "1月7日 星期一"} <= set(player.do("tap lock")["texts"])
    player.do("key enter", "wait 0.4", *taps("notes", "new"), "type 先写的", "tap back", "tap home")
    player.do(*taps("clock", "计时器", "start", "秒表", "start"), "wait 30", "tap lap")
    state = player.do("date 2030-01-06T23:00:00", "wait 5", "tap lap")
    assert sorted(text[:5] for text in state["texts"] if "." in text) == ["00:05", "00:30", "00:35"]
    state = player.do(*taps("home", "notes", "new"), "type 后写的", "tap back")
    assert state["texts"].index("后写的") < state["texts"].index("先写的")
    assert player.do("wait 260")["screen"] == "pod.notes"
    assert player.do("wait 5")["screen"] == "pod.alarm"


def test_a_countdown_rings_after_the_device_has_been_put_away(pod):
    player = pod()
    player.do(*taps("clock", "计时器", "start", "leave"))
    rung = "⏰ 复古触屏：计时结束"
    assert rung not in player.do("date 2030-01-07T00:33:55", "wait 1")["texts"]
    assert any(rung in player.do("wait 1")["texts"] for _ in range(10))
    assert rung not in player.do("wait 10")["texts"]
