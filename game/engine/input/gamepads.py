"""Every connected gamepad, as one."""

from collections.abc import Callable, Sequence

from panda3d.core import ButtonEvent, InputDevice, InputDeviceManager

# Some pads report a trigger as an axis, some as a button, and some as both.
TRIGGERS = {"left_trigger": "ltrigger", "right_trigger": "rtrigger"}


def connected_pads() -> Sequence[InputDevice]:
    """ShowBase's data loop keeps this list up to date."""
    manager = InputDeviceManager.get_global_ptr()
    return list(manager.get_devices(InputDevice.DeviceClass.gamepad))  # type: ignore[arg-type]


class Gamepads:
    """Calls `report` with each control that has changed, and `plugged` as pads come and go."""

    def __init__(
        self,
        report: Callable[[str, float], object],
        plugged: Callable[[bool], object],
        find: Callable[[], Sequence[InputDevice]] = connected_pads,
    ) -> None:
        self._report, self._plugged, self._find = report, plugged, find
        self._pads = find()
        self._values: dict[str, float] = {}
        self._rumble_left = self._rumble_strength = 0.0

    def poll(self, dt: float, focused: bool) -> None:
        before, self._pads = self._pads, self._find()
        values = dict.fromkeys(self._values, 0.0)
        for pad in self._pads:
            for control, value in self._read(pad):
                if focused and abs(value) > abs(values.get(control, 0.0)):
                    values[control] = value
        previous, self._values = self._values, values
        for control, value in values.items():
            if value != previous.get(control, 0.0):
                self._report(control, value)
        if len(before) != len(self._pads):
            self._plugged(len(self._pads) > len(before))
        if self._rumble_left > 0:
            self._rumble_left -= dt
            if self._rumble_left <= 0 or not focused:
                self.stop_rumble()

    @staticmethod
    def _read(pad: InputDevice) -> list[tuple[str, float]]:
        pad.poll()
        names = [button.handle.name for button in pad.buttons if button.pressed]
        # A press that began and ended within one slow frame counts for that frame.
        events = pad.get_button_events().events if pad.has_button_event() else ()
        names += [event.button.name for event in events if event.type == ButtonEvent.T_down]
        axes = [(TRIGGERS.get(each.axis.name, each.axis.name), each.value) for each in pad.axes]
        return [pair for pair in (*axes, *((name, 1.0) for name in names)) if pair[0] != "none"]

    def rumble(self, strength: float, seconds: float) -> None:
        """A weak shake does not cut a stronger one short."""
        if strength >= self._rumble_strength and seconds > 0:
            self._rumble_left = seconds
            self._vibrate(min(1.0, strength))

    def stop_rumble(self) -> None:
        self._rumble_left = 0.0
        self._vibrate(0.0)

    def _vibrate(self, strength: float) -> None:
        self._rumble_strength = strength
        for pad in self._pads:
            if pad.has_feature(InputDevice.Feature.vibration):  # type: ignore[arg-type]
                pad.set_vibration(strength, strength)
