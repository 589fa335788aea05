"""Every ride, both pets, the machines, the journal and the book: by touch, and by gamepad."""

import math

import pytest

from tests.sandbox.devices import FLOOR, HEIGHT, WIDTH, Pad, Touch, travelled


def ride(device, kind, seconds, least):
    assert device.use()["game"]["riding"] == kind
    assert travelled(device.go(seconds)) > least


def get_off(device):
    assert device.button("sneak")["game"]["riding"] is None


def junk(device):
    device.stage(f"fill -8 1 {FLOOR - 1} 8 23 {FLOOR - 1} water", "give junk", pitch=-10)
    device.use()
    ride(device, "junk", 2.5, 4)
    assert device.button("bag")["screen"] == "sandbox.chest"
    assert device.back()["game"]["riding"] == "junk"
    get_off(device)


def cart(device):
    device.stage(f"fill 0 2 {FLOOR} 0 9 {FLOOR} rail", "give cart", pitch=-36)
    device.use()
    ride(device, "cart", 1.5, 5)
    get_off(device)


def mounts(device):
    for kind, meals in (("horse", 5), ("buffalo", 3)):
        device.stage(f"give wheat {meals}", "give saddle", pitch=-20)
        device.console(f"summon {kind} 0.5 2 {FLOOR}")
        for _ in range(meals):
            device.use()
        device.second_slot()
        assert not device.use()["game"]["inventory"]
        assert device.use()["game"]["riding"] == kind
        start = device.player.do()["game"]["position"]
        assert device.hold("jump", 0.1)["game"]["position"][2] > start[2] + 0.5
        assert math.dist(device.go(1.6)["game"]["position"], start) > 3
        get_off(device)
        device.console(f"fill -9 -9 {FLOOR - 2} 9 24 {FLOOR - 1} air")


def flight(device):
    device.stage("give flying_sword", "give spark_dust", "give riding_cloud")
    ride(device, "flying_sword", 0.8, 4)
    get_off(device)
    device.stage("give riding_cloud")
    ride(device, "riding_cloud", 0.6, 1)
    assert device.hold("jump", 0.6)["game"]["position"][2] > FLOOR + 2
    assert device.hold("sneak", 1.8)["game"]["riding"] == "riding_cloud"
    get_off(device)


def pets(device):
    for number, (kind, food) in enumerate((("dog", "bone"), ("cat", "raw_fish"))):
        device.stage(f"give {food} 3", pitch=-42)
        device.console(f"summon {kind} 0.5 2 {FLOOR}")
        for _ in range(8):  # it does not keep still
            if (state := device.use())["screen"] != "sandbox.play":
                break
        assert state["screen"] == "sandbox.pet"
        name = state["game"]["pets"][number]["name"]
        assert device.press("suggest")["game"]["pets"][number]["name"] != name
        assert device.press("sit")["game"]["pets"][number]["order"] == "sit"
        device.back()
        assert device.use_crouching()["screen"] == "sandbox.pet"
        assert device.press("follow")["game"]["pets"][number]["order"] == "follow"
        device.back()
        device.button("sneak")  # a finger's crouch stays on


def machines(device):
    for block in ("hopper", "sorter", "dropper", "water_mill", "reaper"):
        device.stage(f"fill 0 2 {FLOOR + 1} 0 2 {FLOOR + 1} {block}", "give wheat 5")
        assert device.use()["screen"] == "sandbox.machine"
        device.press("slot.1")
        assert not device.press("machine.1")["game"]["inventory"]
        assert device.press("take_all")["game"]["inventory"]["wheat"] >= 4
        assert device.back()["screen"] == "sandbox.play"


def journal(device):
    device.stage("give log")
    device.player.do("wait 0.6")  # for the goal to be noticed
    device.button("pause")
    assert device.press("goals")["screen"] == "sandbox.goals"
    device.press("goal.planks")
    assert device.press("pin")["game"]["goals"]["pinned"] == "planks"
    assert device.press("look_up.planks")["screen"] == "sandbox.inventory"
    assert device.press("craft")["game"]["inventory"] == {"planks": 4}
    assert device.back()["screen"] == "sandbox.play"


PARTS = journal, machines, cart, flight, mounts, junk, pets


@pytest.mark.parametrize("kind", [Touch, pytest.param(Pad, marks=pytest.mark.slow)])
def test_one_device_is_enough(launch, kind):
    size = f"{WIDTH}x{HEIGHT}"
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=32", size=size)
    player.do("tap 新建世界", "tap 和平", "tap 创建", "wait 0.3")
    device = kind(player)
    for part in PARTS:
        part(device)
    player.quit()
