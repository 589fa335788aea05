"""Hot-plugging and rumble on stand-in pads, and rebinding in the running program."""

import pytest
from panda3d.core import InputDevice

from game.engine.input.gamepads import Gamepads, connected_pads
from game.engine.input.keymap import PAD, PAD_LABELS, Keymaps
from game.engine.paths import CONFIG
from game.engine.saves.storage import open_profile
from tests.platform.pads import GUESSED, Pad


class Rig:
    def __init__(self, platform="linux"):
        self.pads, self.log, self.values = [], [], {}
        self.gamepads = Gamepads(self.report, self.log.append, lambda: list(self.pads), platform)

    def report(self, control, value):
        self.log.append((control, value))
        self.values[control] = value

    def poll(self, dt=0.02, focused=True):
        self.log.clear()
        self.gamepads.poll(dt, focused)
        return list(self.log)

    def active(self):
        """What is away from rest, once that has lasted a second."""
        for _ in range(50):
            self.poll()
        return {name: round(value, 1) for name, value in self.values.items() if abs(value) > 0.01}


@pytest.fixture
def rig():
    return Rig()


def test_a_pad_that_is_pulled_out_lets_go_of_everything(rig):
    rig.pads.append(pad := Pad(left_x=0, right_trigger=0))
    assert rig.poll(0.3) == [True]
    pad.hold("face_a")
    pad.tilt(left_x=-0.75, right_trigger=0.5)
    assert rig.poll() == [("left_x", -0.75), ("rtrigger", 0.5), ("face_a", 1)]
    assert rig.poll() == []
    rig.pads.clear()
    assert rig.poll() == [("left_x", 0), ("rtrigger", 0), ("face_a", 0), False]


def test_a_press_between_two_frames_counts_but_not_in_the_background(rig):
    rig.pads.append(pad := Pad())
    rig.poll()
    for focused, expected in ((True, [("start", 1)]), (False, [])):
        pad.tap("start")
        assert rig.poll(focused=focused) == expected
        rig.poll()


def test_an_axis_counts_only_once_it_has_moved(rig):
    rig.pads.append(pad := Pad(left_x=0.3, left_y=1, right_x=-1))
    assert rig.active() == {}
    for value in (-0.5, 0, 0.5, 1, 0, -1):  # a trigger, taken for a stick, is pulled and let go
        pad.tilt(right_x=value)
        rig.poll()
    pad.tilt(left_y=0)  # a stick that was held as the pad was plugged in
    assert rig.active() == {}
    pad.tilt(left_x=-0.8, left_y=1)
    assert rig.active() == {"left_x": -0.8, "left_y": 1}


@pytest.mark.parametrize("platform", ["win32", "darwin"])
@pytest.mark.parametrize("model", [(0x054C, 0x0CE6), (0x1234, 1)], ids=["DualSense", "unknown"])
def test_a_right_stick_on_the_triggers_axes(platform, model):
    rig = Rig(platform)
    rig.pads.append(pad := Pad(GUESSED[platform], model))
    pad.send(X=0, Y=0, Z=0, Rz=0, Rx=0, Ry=0)  # before its first report
    rig.poll()
    pad.send(X=128, Y=127, Z=126, Rz=129)
    assert rig.active() == {}
    pad.send(Z=255, Rz=0, Rx=51, Ry=255)
    assert rig.active() == {"right_x": 1, "right_y": 1, "ltrigger": 0.2, "rtrigger": 1}
    pad.send(Z=128, Rz=128, Rx=0, Ry=0)
    pad.hold(16)
    assert rig.active() == {"dpad_left": 1}


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_a_dualsenses_buttons(platform):
    rig = Rig(platform)
    rig.pads.append(pad := Pad(GUESSED[platform], (0x054C, 0x0CE6)))
    cross, circle, second_trigger, options, right_stick, touchpad = 2, 3, 8, 10, 12, 14
    for number, names in {
        cross: ["face_a"], circle: ["face_b"], second_trigger: [], options: ["start"],
        right_stick: ["rstick"], touchpad: [],
    }.items():  # fmt: skip
        pad.hold(number)
        assert list(rig.active()) == names


def test_a_bluetooth_xbox_pad_on_macos():
    rig = Rig("darwin")
    rig.pads.append(pad := Pad(GUESSED["darwin"], (0x045E, 0x0B13)))
    pad.send(X=128, Y=128, Z=128, Rz=128, Brake=0, Accelerator=0)
    pad.hold("hat_up")  # its cross rests at 0 and counts from 1
    assert rig.active() == {}
    pad.send(Accelerator=255)
    pad.hold("hat_up", "hat_right", 12)
    assert rig.active() == {"rtrigger": 1, "dpad_up": 1, "start": 1}


def test_a_pad_that_has_just_gone_is_not_shaken(rig):
    rig.pads.append(pad := Pad())
    rig.poll()
    pad.connected = False
    rig.gamepads.rumble(1, 1)
    assert pad.vibration is None


def test_dead_zones_and_turning_pads_off(bench):
    assert bench.game("pad left_x 0.6")["down"] == ["pad:left_x+"]
    bench.do("pad left_x 0", "tap settings", "tap 手柄", "tap pad.stick_dead_zone")
    assert bench.game("pad right_x 0.55")["down"] == []
    assert bench.game("pad right_x 1")["down"] == ["pad:right_x+"]
    state = bench.do("tap pad.enabled", "pad right_x 0.9", "pad face_b 1")
    assert (state["screen"], state["game"]["down"]) == ("words.settings", [])


def test_rumble_lasts_its_time(rig):
    rig.pads.append(pad := Pad())
    rig.poll()
    rig.gamepads.rumble(0.8, 0.3)
    rig.gamepads.rumble(0.2, 0.01)
    rig.poll(0.2)
    assert pad.vibration == 0.8
    rig.poll(0.2)
    assert pad.vibration == 0


def test_panda_lists_only_gamepads():
    assert all(pad.device_class == InputDevice.DeviceClass.gamepad for pad in connected_pads())


def test_default_keys_name_real_controls_and_do_not_clash(tmp_path):
    profile = open_profile(tmp_path / "profile.db")
    keymaps = Keymaps(profile)
    for name in (file.stem for file in (CONFIG / "keys").glob("*.toml")):
        for action, binding in keymaps[name].defaults.items():
            controls = {key.removeprefix(PAD) for key in binding.keys if key.startswith(PAD)}
            assert controls <= PAD_LABELS.keys(), (name, action)
            assert not keymaps.clashes(name, action)
    profile.close()


def test_rebinding_shows_clashes_takes_effect_and_is_kept(open_bench):
    def texts(state):
        return {control["name"]: control["text"] for control in state["controls"]}

    bench = open_bench("--headless", "--script", "-")
    state = bench.do("tap settings", "tap 按键", "tap bind.new", "key h")
    assert texts(state)["bind.new"] == "H"
    assert {"冲突：H 也用于“提示”", "冲突：H 也用于“新谜题”"} <= set(state["texts"])
    state = bench.do("tap bind.new", "key f2")
    assert "冲突：F2 也用于“截图”" in state["texts"]
    assert not (bench.data_dir / "screenshots").exists()
    bench.do("tap bind.new", "key u", "tap bind.new", "tap keep", "key space")
    bench.do("tap bind.new.pad", "pad right_x -1", "pad right_x 0", "tap bind.new", "key escape")
    bench.quit()

    bench = open_bench("--headless", "--script", "-")
    log = bench.game("key n", "key u", "pad right_x -1", "pad right_x 0")["log"]
    assert log == [["action", "new"]] * 2
    state = bench.do("tap settings", "tap 按键")
    assert (texts(state)["bind.new"], texts(state)["bind.new.pad"]) == ("U / 空格", "右摇杆←")
    assert not any("冲突" in text for text in state["texts"])
    assert texts(bench.do("tap reset"))["bind.new"] == "N"
    assert "bind.ui.up" in texts(bench.do("tap keys.game", "tap keys.game.ui"))
