"""Every connected gamepad, as one."""

import logging
import sys
from collections.abc import Callable, Sequence

from panda3d.core import InputDevice, InputDeviceManager

from game.engine.input.pad_reader import PadReader

log = logging.getLogger(__name__)


def connected_pads() -> Sequence[InputDevice]:
    """ShowBase's data loop keeps this list up to date."""
    manager = InputDeviceManager.get_global_ptr()
    return list(manager.get_devices(InputDevice.DeviceClass.gamepad))  # type: ignore[arg-type]


def pad_model(pad: InputDevice) -> str:
    """Its maker's and its model's numbers. Its name may hold its owner's."""
    return f"{pad.vendor_id:04x}:{pad.product_id:04x}"


class Gamepads:
    """Calls `report` with each control that has changed, and `plugged` as pads come and go."""

    def __init__(
        self,
        report: Callable[[str, float], object],
        plugged: Callable[[bool], object],
        find: Callable[[], Sequence[InputDevice]] = connected_pads,
        platform: str = sys.platform,
    ) -> None:
        self._report, self._plugged, self._find, self._platform = report, plugged, find, platform
        self._readers = [PadReader(pad, platform) for pad in find()]
        self._values: dict[str, float] = {}
        self._rumble_left = self._rumble_strength = 0.0

    def poll(self, dt: float, focused: bool) -> None:
        before, self._readers = len(self._readers), [self._reader(pad) for pad in self._find()]
        values = dict.fromkeys(self._values, 0.0)
        for reader in self._readers:
            for control, value in reader.read(dt):
                if focused and abs(value) > abs(values.get(control, 0.0)):
                    values[control] = value
        previous, self._values = self._values, values
        for control, value in values.items():
            if value != previous.get(control, 0.0):
                self._report(control, value)
        if before != len(self._readers):
            log.info("Gamepads: %s", [pad_model(reader.device) for reader in self._readers])
            self._plugged(len(self._readers) > before)
        if self._rumble_left > 0:
            self._rumble_left -= dt
            if self._rumble_left <= 0 or not focused:
                self.stop_rumble()

    def _reader(self, pad: InputDevice) -> PadReader:
        known = (reader for reader in self._readers if reader.device == pad)
        return next(known, None) or PadReader(pad, self._platform)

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
        for pad in (reader.device for reader in self._readers):
            # A pad that has just gone is still listed, and Panda asserts if it is shaken.
            if pad.connected and pad.has_feature(InputDevice.Feature.vibration):  # type: ignore[arg-type]
                pad.set_vibration(strength, strength)
