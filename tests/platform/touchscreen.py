"""A private X server with a touchscreen, played through Xorg's `inputtest` driver."""

import os
import shutil
import socket
import struct
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.player import unavailable

SIZE = (1024, 768)
VERSION, WAIT, TOUCH = 0, 1, 6  # the driver's messages
XI_EVENTS = {"down": 18, "move": 19, "up": 20}
AXES = 64


def _config(address):
    sections = {
        "ServerFlags": ['Option "AutoAddDevices" "no"', 'Option "AutoAddGPU" "no"'],
        "Device": ['Driver "dummy"', "VideoRam 16384"],
        "Screen": [
            'Device "Device"',
            "DefaultDepth 24",
            'SubSection "Display"',
            "Virtual {} {}".format(*SIZE),
            "EndSubSection",
        ],
        "InputDevice": [
            'Driver "inputtest"',
            f'Option "SocketPath" "{address}"',
            'Option "DeviceType" "Touch"',
            'Option "TouchCount" "10"',
        ],
        "ServerLayout": ['Screen "Screen"', 'InputDevice "InputDevice"'],
    }
    text = ""
    for name, lines in sections.items():
        named = [] if name == "ServerFlags" else [f'Identifier "{name}"']
        text += "\n".join([f'Section "{name}"', *named, *lines, "EndSection\n"])
    return text


class Touchscreen:
    def __init__(self, display, driver):
        self.env, self._driver = {"DISPLAY": f":{display}"}, driver
        self._send(VERSION, struct.pack("2H", 1, 1))
        driver.recv(64)

    def _send(self, kind, body=b""):
        self._driver.sendall(struct.pack("2I", 8 + len(body), kind) + body)

    def touch(self, finger, phase, x, y):
        axes = [0xFFFF * x / SIZE[0], 0xFFFF * y / SIZE[1], *[0] * (2 * AXES - 2)]
        valuators = struct.pack(f"I8s{2 * AXES}d", 0, bytes([0b11]), *axes)
        self._send(TOUCH, struct.pack("2I", finger, XI_EVENTS[phase]) + valuators)
        self._send(WAIT)
        self._driver.recv(64)

    def tap(self, x, y):
        for phase in ("down", "up"):
            self.touch(9, phase, x, y)


@contextmanager
def touchscreen():
    modules = Path("/usr/lib/xorg/modules")
    needed = (modules / "drivers/dummy_drv.so", modules / "input/inputtest_drv.so")
    if not (all(map(Path.exists, needed)) and shutil.which("xdotool")):
        unavailable("xserver-xorg-core, xserver-xorg-video-dummy or xdotool is not installed")
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as driver:
        Path(folder, "xorg.conf").write_text(_config(f"{folder}/touch"))
        told, teller = os.pipe()
        # The server itself, not the wrapper that admits only console users.
        command = ["/usr/lib/xorg/Xorg", "-config", "xorg.conf", "-logfile", "log", "-noreset"]
        command += ["-nolisten", "tcp", "-displayfd", str(teller)]
        with subprocess.Popen(
            command, cwd=folder, pass_fds=[teller], stderr=subprocess.DEVNULL
        ) as server:
            try:
                os.close(teller)
                with os.fdopen(told) as pipe:
                    display = pipe.readline().strip()
                assert display, Path(folder, "log").read_text()
                driver.settimeout(20)
                driver.connect(f"{folder}/touch")
                yield Touchscreen(display, driver)
            finally:
                server.terminate()
