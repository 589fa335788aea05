"""`auto` on simulated machines."""

import math

import pytest

from game.engine.saves.storage import Store
from game.engine.settings import Settings
from game.sandbox.client.render.governor import RUNGS, Frame, Governor
from game.sandbox.client.render.quality import PRESETS, RUNG, chosen_quality


class Machine:
    """Each rung takes half as long again to draw as the one below."""

    def __init__(self, medium_ms, *assignments, hertz=60, profile=None):
        self.settings = Settings(profile or Store(None))
        for assignment in assignments:
            self.settings.override(assignment)
        self.medium_ms, self.hertz, self.governor = (
            medium_ms,
            hertz,
            Governor(self.settings, self.prepare),
        )
        self.shaders = 0  # still to be compiled for shadows
        self.visited, self.news, self.late = [self.rung], [], 0

    @property
    def rung(self):
        return self.settings.choice(RUNG)

    def prepare(self, quality):
        self.shaders -= quality.shadows
        return self.shaders <= 0 or not quality.shadows

    def play(self, seconds, **facts):
        while seconds > 0:
            steps = RUNGS.index(self.rung) - RUNGS.index("medium")
            dt = self.medium_ms / 1000 * 1.5**steps * self.governor.copies
            dt = max(dt, 1 / self.settings.number("display.frame_cap"))
            dt = math.ceil(dt * self.hertz - 1e-9) / self.hertz
            self.late += dt > 1 / 50
            self.news += filter(None, [self.governor.watch(Frame(dt, **facts))])
            self.visited += [self.rung] * (self.rung != self.visited[-1])
            seconds -= dt
        return self


@pytest.mark.parametrize("hertz", [60, 144, 10_000])
def test_a_fast_card_climbs_to_the_top_and_the_next_run_starts_there(hertz):
    profile = Store(None)
    machine = Machine(0.5, hertz=hertz, profile=profile).play(30)
    assert machine.visited == RUNGS[RUNGS.index("medium") :]
    assert ["“高”" in machine.news[0], "“极高”" in machine.news[1], len(machine.news)] == [1, 1, 2]
    best = chosen_quality(Settings(profile))
    assert (best.detail, best.view, best.antialiasing) == (256, 1024, True)


def test_vsync_hides_no_lack_of_room_and_trials_are_few_and_brief():
    machine = Machine(12).play(600)
    assert machine.visited == ["medium"]
    assert 0 < machine.late <= 5 * 9


@pytest.mark.parametrize(("cap", "reached"), [(120, "medium_far"), (30, "high_far")])
def test_a_frame_cap_is_room_and_not_slowness(cap, reached):
    assert Machine(5, f"display.frame_cap={cap}").play(60).rung == reached


def test_a_slow_machine_goes_down_until_it_copes():
    machine = Machine(60).play(60)
    assert machine.visited == ["medium", "low", "low_near"]
    assert "“低”" in machine.news[0] and "160" in machine.news[1]


def test_a_rung_that_passes_its_trial_and_proves_too_slow_is_tried_ever_more_seldom():
    machine = Machine(5)
    for _ in range(3600):
        machine.medium_ms = 5 if machine.rung == "medium" else 16
        machine.play(1)
    assert machine.visited == ["medium", *["medium_far", "medium"] * 3]
    machine.medium_ms = 5
    assert machine.play(10, size=(640, 360)).rung == "medium_far"


def test_it_comes_back_once_another_program_has_left_the_machine_alone():
    machine = Machine(200).play(20)
    assert machine.rung == "least"
    machine.medium_ms = 8
    assert machine.play(50).rung == "least"
    assert machine.play(40).rung == "medium_far"


@pytest.mark.parametrize("hertz", [30, 50])
def test_a_slow_display_changes_nothing(hertz):
    assert Machine(1, hertz=hertz).play(120).visited == ["medium"]


def test_a_climb_waits_for_its_shaders():
    machine = Machine(0.5)
    machine.shaders = 600
    assert machine.play(18).rung == "medium_far"
    assert machine.play(2).rung == "high"


def test_menus_loading_caves_and_one_stall_prove_nothing():
    assert Machine(100).play(60, watched=False).play(15, loading=True).visited == ["medium"]
    fast = Machine(0.5).play(30, watched=False).play(30, loading=True).play(30, typical=False)
    assert fast.visited == ["medium"]
    stalled = Machine(250).play(1)
    stalled.medium_ms = 25
    assert stalled.play(20).visited == ["medium"]
    assert Machine(100).play(30, loading=True).rung != "medium"  # it would never catch up


@pytest.mark.parametrize("medium_ms", [0.5, 200])
def test_what_the_player_chose_is_left_alone(medium_ms):
    machine = Machine(medium_ms, "sandbox.quality=high").play(40)
    assert (machine.news, chosen_quality(machine.settings)) == ([], PRESETS["high"])
    choices = "view_distance=320", "detail_distance=64", "shadows=off"
    machine = Machine(medium_ms, *(f"sandbox.{each}" for each in choices)).play(40)
    quality = chosen_quality(machine.settings)
    assert (quality.view, quality.detail, quality.shadows) == (320, 64, False)
    assert machine.visited in (["medium", "low"], ["medium", "high", "ultra"])


def test_the_settings_of_the_first_release_give_the_same_picture():
    profile = Store(None)
    profile.save({"settings": {RUNG: "low", "sandbox.view_distance": 256}})
    assert chosen_quality(Settings(profile)) == PRESETS["low"]
    assert list(Settings(profile).declared[RUNG].options) == RUNGS
