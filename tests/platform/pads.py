"""Stand-ins for gamepads, which answer as Panda's InputDevice does on each system."""

from types import SimpleNamespace

from panda3d.core import ButtonEvent, InputDevice

CROSS = "left right down up".split()  # noqa: SIM905
XBOX = "face_a face_b face_x face_y lshoulder rshoulder".split()  # noqa: SIM905
# The names that Panda gives to HID buttons 1 to 15 of a pad that it does not know, and its cross.
GUESSED = {
    "win32": [*XBOX, "back", "start", "lstick", "rstick", *["none"] * 5]
    + [f"dpad_{way}" for way in CROSS],
    "darwin": [
        *XBOX,
        "lstick",
        "rstick",
        "start",
        "back",
        "guide",
        "dpad_up",
        "dpad_down",
        "dpad_left",
        "dpad_right",
        *(f"hat_{way}" for way in CROSS),
    ],
}
# HID axes: the name that Panda guesses, and the values that it makes of the bytes 0 and 255.
GUESSED_AXES = {
    "X": ("left_x", -1, 1), "Y": ("left_y", 1, -1), "Z": ("left_trigger", 0, 1),
    "Rz": ("right_trigger", 0, 1), "Rx": ("right_x", -1, 1), "Ry": ("right_y", 1, -1),
    "Brake": ("brake", 0, 1), "Accelerator": ("accelerator", 0, 1),
}  # fmt: skip


class Pad:
    def __init__(self, buttons=(*XBOX, "start"), model=(0x045E, 0x028E), **axes):
        self.vendor_id, self.product_id = model
        self.connected, self.vibration, self.events = True, None, []
        handles = (SimpleNamespace(name=name) for name in buttons)
        self.buttons = [SimpleNamespace(handle=handle, pressed=False) for handle in handles]
        self._axes = {}
        self.tilt(**axes)

    @property
    def axes(self):
        return [
            SimpleNamespace(axis=getattr(InputDevice.Axis, name), value=value, known=True)
            for name, value in self._axes.items()
        ]

    def tilt(self, **axes):
        self._axes |= axes

    def send(self, **raw):
        """Bytes of HID axes."""
        for usage, byte in raw.items():
            name, low, high = GUESSED_AXES[usage]
            self._axes[name] = low + (high - low) * byte / 255

    def hold(self, *held):
        """Just these buttons, by Panda's name or by HID number."""
        for number, button in enumerate(self.buttons, 1):
            button.pressed = number in held or button.handle.name in held

    def tap(self, name):
        for kind in (ButtonEvent.T_down, ButtonEvent.T_up):
            self.events.append(SimpleNamespace(button=SimpleNamespace(name=name), type=kind))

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
        assert self.connected
        self.vibration = strong
