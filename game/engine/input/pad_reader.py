"""One gamepad's controls under their right names, whatever the system calls them.

Linux and XInput name a pad's controls. For other pads Panda guesses, as if each were an Xbox 360
pad, though most put the right stick on the axes where that one has its triggers.
"""

from collections.abc import Iterable

from panda3d.core import ButtonEvent, InputDevice

SETTLE_SECONDS = 0.25  # a pad's first readings may be stale
MOVED = 0.1  # of an axis's travel
OFF_CENTRE = 0.5
SONY, MICROSOFT = 0x054C, 0x045E
DUALSENSES = (0x0CE6, 0x0DF2)  # Panda knows the older DualShocks on Windows

# Some pads report a trigger as an axis, some as a button, and some as both.
TRIGGERS = {
    "left_trigger": "ltrigger", "right_trigger": "rtrigger",
    "brake": "ltrigger", "accelerator": "rtrigger",
}  # fmt: skip
# Buttons in the order of their HID numbers: as Panda names them on macOS, and as they really are.
MACOS_ORDER = (
    "face_a", "face_b", "face_x", "face_y", "lshoulder", "rshoulder", "lstick", "rstick", "start",
    "back", "guide", "dpad_up", "dpad_down", "dpad_left", "dpad_right",
)  # fmt: skip
SONY_ORDER = (
    "face_x", "face_a", "face_b", "face_y", "lshoulder", "rshoulder", "", "", "back", "start",
    "lstick", "rstick", "", "", "",
)  # fmt: skip
BLUETOOTH_XBOX_ORDER = (
    "face_a", "face_b", "", "face_x", "face_y", "", "lshoulder", "rshoulder", "", "", "back",
    "start", "", "lstick", "rstick",
)  # fmt: skip
# The cross's eight positions, clockwise from the top, and then its rest.
HAT = (
    {"up"}, {"up", "right"}, {"right"}, {"down", "right"}, {"down"}, {"down", "left"}, {"left"},
    {"up", "left"}, set[str](),
)  # fmt: skip


def _stick_from_triggers(axes: dict[str, float]) -> dict[str, float]:
    """Panda scales a trigger from 0 to 1 and a stick from -1 to 1, and turns a stick's y over."""
    right = dict(axes)
    right["right_x"] = 2 * right.pop("left_trigger", 0.5) - 1
    right["right_y"] = 1 - 2 * right.pop("right_trigger", 0.5)
    if "right_x" in axes and "right_y" in axes:
        right["left_trigger"] = (1 + axes["right_x"]) / 2
        right["right_trigger"] = (1 - axes["right_y"]) / 2
    return right


class _Axis:
    """Counts only once it has moved. If it began far from zero, it must first come to rest there:
    a stick that was held does so, and a trigger that was taken for a stick never does."""

    def __init__(self, first: float) -> None:
        self._first, self._centred, self._counts = first, 0.0, False

    def read(self, value: float, dt: float) -> float:
        if abs(self._first) < OFF_CENTRE:
            self._counts |= abs(value - self._first) > MOVED
        else:
            self._centred = self._centred + dt if abs(value) < 2 * MOVED else 0.0
            self._counts |= self._centred >= SETTLE_SECONDS
        return value if self._counts else 0.0


class PadReader:
    def __init__(self, device: InputDevice, platform: str) -> None:
        self.device, self._platform = device, platform
        self._age = 0.0
        self._axes: dict[str, _Axis] = {}
        self._swapped = self._hat_from_one = False
        self._sony = device.vendor_id == SONY and (
            platform == "darwin" or (platform == "win32" and device.product_id in DUALSENSES)
        )

    def read(self, dt: float) -> list[tuple[str, float]]:
        """Each control that is not at rest, and others."""
        pad = self.device
        pad.poll()
        axes = {each.axis.name: each.value for each in pad.axes if each.known}
        axes.pop("none", None)
        held = [(at, button.handle.name) for at, button in enumerate(pad.buttons) if button.pressed]
        hat = {name.removeprefix("hat_") for _, name in held if name.startswith("hat_")}
        if self._age < SETTLE_SECONDS:
            self._age += dt if axes else 0
            self._learn(axes, hat)
        values = [
            (TRIGGERS.get(name, name), self._axes.setdefault(name, _Axis(value)).read(value, dt))
            for name, value in (_stick_from_triggers(axes) if self._swapped else axes).items()
        ]
        if self._hat_from_one and hat in HAT:
            hat = HAT[HAT.index(hat) - 1]
        names = [*self._rename((*held, *self._taps())), *(f"dpad_{way}" for way in sorted(hat))]
        return values + [(name, 1.0) for name in names]

    def _learn(self, axes: dict[str, float], hat: set[str]) -> None:
        """From a pad at rest. Triggers that rest half way down are really a stick."""
        halfway = (abs(axes.get(f"{side}_trigger", 0) - 0.5) < MOVED for side in ("left", "right"))
        self._swapped = self._sony or all(halfway)
        self._hat_from_one = hat == {"up"}  # Panda counts from 0, so such a cross rests on "up"
        self._axes.clear()

    def _taps(self) -> list[tuple[int, str]]:
        """A press that began and ended within one slow frame counts for that frame."""
        pad = self.device
        events = pad.get_button_events().events if pad.has_button_event() else ()
        names = {event.button.name for event in events if event.type == ButtonEvent.T_down}
        buttons = enumerate(button.handle.name for button in pad.buttons) if names else ()
        return [(at, name) for at, name in buttons if name in names and name != "none"]

    def _rename(self, buttons: Iterable[tuple[int, str]]) -> list[str]:
        xbox = self._platform == "darwin" and self.device.vendor_id == MICROSOFT and self._swapped
        order = SONY_ORDER if self._sony else BLUETOOTH_XBOX_ORDER if xbox else ()
        names = []
        for at, name in buttons:
            if order and self._platform == "darwin":
                name = order[MACOS_ORDER.index(name)] if name in MACOS_ORDER else ""
            elif order and not name.startswith("dpad_"):
                name = order[at] if at < len(order) else ""
            if name not in ("", "none") and not name.startswith("hat_"):
                names.append(name)
        return names
