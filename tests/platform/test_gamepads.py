"""Hot-plugging and rumble on stand-in pads, and rebinding in the running program."""

from types import SimpleNamespace

import pytest
from panda3d.core import ButtonEvent, GamepadButton, InputDevice

from game.engine.input.gamepads import Gamepads, connected_pads
from game.engine.input.keymap import PAD, PAD_LABELS, Keymaps
from game.engine.paths import CONFIG
from game.engine.storage import open_profile


class Pad:
    """Answers as Panda's InputDevice does, with Panda's own buttons and axes."""

    def __init__(self):
        self.buttons, self.axes, self.events, self.vibration = [], [], [], None

    def hold(self, button):
        self.buttons.append(SimpleNamespace(handle=button, pressed=True))

    def tilt(self, axis, value):
        self.axes.append(SimpleNamespace(axis=axis, value=value))

    def poll(self):
        pass

    def has_button_event(self):
        return bool(self.events)

    def get_button_events(self):
        events, self.events = self.events, []
        return SimpleNamespace(events=events)

    def has_feature(self, feature):
        return feature == InputDevice.Feature.vibration

    def set_vibration(self, strong, weak):
        self.vibration = strong


@pytest.fixture
def rig():
    pads, log = [], []
    gamepads = Gamepads(lambda *change: log.append(change), log.append, lambda: list(pads))

    def poll(dt=0.02, focused=True):
        log.clear()
        gamepads.poll(dt, focused)
        return list(log)

    return SimpleNamespace(pads=pads, poll=poll, gamepads=gamepads)


def test_a_pad_that_is_pulled_out_lets_go_of_everything(rig):
    rig.pads.append(pad := Pad())
    assert rig.poll() == [True]
    pad.hold(GamepadButton.face_a())
    pad.tilt(InputDevice.Axis.left_x, -0.75)
    pad.tilt(InputDevice.Axis.right_trigger, 0.5)
    assert rig.poll() == [("left_x", -0.75), ("rtrigger", 0.5), ("face_a", 1)]
    assert rig.poll() == []
    rig.pads.clear()
    assert rig.poll() == [("left_x", 0), ("rtrigger", 0), ("face_a", 0), False]


def test_a_press_between_two_frames_counts_but_not_in_the_background(rig):
    rig.pads.append(pad := Pad())
    rig.poll()
    for focused, expected in ((True, [("start", 1)]), (False, [])):
        for kind in (ButtonEvent.T_down, ButtonEvent.T_up):
            pad.events.append(SimpleNamespace(button=GamepadButton.start(), type=kind))
        assert rig.poll(focused=focused) == expected
        rig.poll()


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
    bench.do("tap bind.new", "key j", "tap bind.new", "tap keep", "key space")
    bench.do("tap bind.new.pad", "pad right_x -1", "pad right_x 0", "tap bind.new", "key escape")
    bench.quit()

    bench = open_bench("--headless", "--script", "-")
    log = bench.game("key n", "key j", "pad right_x -1", "pad right_x 0")["log"]
    assert log == [["action", "new"]] * 2
    state = bench.do("tap settings", "tap 按键")
    assert (texts(state)["bind.new"], texts(state)["bind.new.pad"]) == ("J / 空格", "右摇杆←")
    assert not any("冲突" in text for text in state["texts"])
    assert texts(bench.do("tap reset"))["bind.new"] == "N"
    assert "bind.ui.up" in texts(bench.do("tap keys.game", "tap keys.game.ui"))
