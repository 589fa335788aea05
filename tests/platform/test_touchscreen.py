"""Real XInput events, from a touch device in a real X server."""

import math
import time

import pytest

from tests.platform.touchscreen import touchscreen


@pytest.fixture
def screen():
    with touchscreen() as screen:
        yield screen


def logged(bench, count):
    return bench.until(lambda state: len(state["game"]["log"]) >= count)["game"]["log"]


def test_fingers_and_the_captured_mouse_take_turns(screen, open_bench):
    bench = open_bench("--size", "640x360", env=screen.env).front()
    bench.xdotool("windowmove", "--sync", bench.window, 100, 50)
    x, y = bench.center("record")
    screen.tap(x + 100, y + 50)
    assert not bench.until(lambda state: state["screen"] == "words.recorder")["game"]["captured"]

    places = [(50, 300), (500, 100), (600, 320)]
    for finger, (x, y) in enumerate(places, 1):
        screen.touch(finger, "down", x + 100, y + 50)
    screen.touch(2, "move", 500, 200)
    for finger, place in ((2, (500, 200)), (1, (150, 350)), (3, (700, 370))):
        screen.touch(finger, "up", *place)
    assert logged(bench, 6) == [
        *(["press", "FINGER", *place] for place in places),
        *(["release", "FINGER", *place] for place in ((400, 150), places[0], places[2])),
    ]

    time.sleep(0.3)
    bench.xdotool("mousemove_relative", "--", -20, -20)
    bench.until(lambda state: state["game"]["captured"])
    bench.do(), bench.do()
    bench.xdotool("mousemove_relative", 30, 10)
    assert logged(bench, 7)[6:] == [["look", 30, 10]]
    bench.xdotool("mousemove_relative", 2000, 0, "click", 1)  # it cannot leave the window
    assert logged(bench, 9)[7:] == [["look", 319, 0], ["key", "mouse1"]]

    # The first finger is neither lost, nor a click, nor a turn of the camera.
    screen.touch(1, "down", 200, 150)
    assert logged(bench, 10)[9:] == [["press", "FINGER", 100, 100]]
    assert not bench.game()["captured"]

    bench.xdotool("windowunmap", bench.window)
    assert logged(bench, 11)[10:] == [["cancel", "FINGER", 100, 100]]


def test_two_real_fingers_work_two_keys_of_the_handheld(screen, open_bench):
    bench = open_bench("--size", "1024x576", env=screen.env, play="handheld").front()
    screen.tap(*bench.center("开始游戏"))
    bench.until(lambda state: state["game"]["phase"] == "playing")
    left, down = bench.center("left"), bench.center("down")
    screen.touch(1, "down", *down)
    screen.touch(2, "down", *left)
    landed = bench.until(lambda state: state["game"]["board"][-1] != "." * 10)
    assert any(row[0] != "." for row in landed["game"]["board"])


def test_three_real_fingers_walk_look_and_jump_at_once(screen, open_bench):
    arguments = ("--size", "640x360", "--set", "sandbox.view_distance=32")
    bench = open_bench(*arguments, env=screen.env, play="sandbox").front()
    for button, then in (("new_world", "create"), ("create", "joystick")):
        screen.tap(*bench.center(button))
        bench.until(lambda state, then=then: then in str(state["controls"]))
        time.sleep(0.3)
    before, (x, y), jump = bench.game(), bench.center("joystick"), bench.center("jump")
    screen.touch(1, "down", x, y)
    screen.touch(2, "down", 400, 120)
    screen.touch(3, "down", *jump)
    screen.touch(1, "move", x, y - 30)
    for across in (420, 450):
        screen.touch(2, "move", across, 120)

    def all_three(state):
        now, (*ground, height) = state["game"], before["position"]
        walked = math.dist(now["position"][:2], ground) > 0.3
        return walked and now["position"][2] > height + 0.5 and now["heading"] != before["heading"]

    bench.until(all_three)
