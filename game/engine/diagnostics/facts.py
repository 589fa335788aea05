"""What this machine is, in words fit for a report: no name that its owner may have chosen."""

import os
import platform
import sqlite3
import sys
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import PIL
from panda3d.core import InputDeviceManager, PandaSystem

from game import __version__
from game.engine.input.gamepads import connected_pads, pad_model
from game.engine.paths import FROZEN
from game.engine.window import Window

SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "basic render", "software renderer")
DEVICE_KINDS = {"keyboard": "键盘", "mouse": "鼠标", "touch": "触摸板", "digitizer": "手写笔"}


class Fact(NamedTuple):
    name: str
    value: str
    worrying: bool = False


Facts = dict[str, list[Fact]]  # by heading


def _system() -> str:
    if sys.platform == "darwin":
        return f"macOS {platform.mac_ver()[0]}"
    if sys.platform == "win32":
        return "Windows {}.{}.{}".format(*sys.getwindowsversion())
    with suppress(OSError):
        return f"{platform.freedesktop_os_release()['PRETTY_NAME']}，内核 {os.uname().release}"
    return f"Linux {os.uname().release}"


def _program() -> list[Fact]:
    libraries = {
        "Python": platform.python_version(),
        "Panda3D": PandaSystem.get_version_string(),
        "NumPy": np.__version__,
        "Pillow": PIL.__version__,
        "SQLite": sqlite3.sqlite_version,
    }
    return [
        Fact("方寸", __version__ + ("，独立程序" if FROZEN else "，源代码")),
        Fact("系统", _system()),
        Fact("处理器", f"{platform.machine()}，{os.cpu_count()} 线程"),
        Fact("运行库", "，".join(" ".join(pair) for pair in libraries.items())),
    ]


def _graphics(window: Window) -> list[Fact]:
    gsg, pipe = window.output.get_gsg(), window.output.get_pipe()
    renderer = gsg.get_driver_renderer()
    software = any(word in renderer.lower() for word in SOFTWARE_RENDERERS)
    glsl = f"{gsg.get_driver_shader_version_major()}.{gsg.get_driver_shader_version_minor()}"
    limits = (
        f"贴图边长 {gsg.get_max_texture_dimension()}，贴图层数 {window.texture_layers}，"
        f"深度 {window.output.get_fb_properties().get_depth_bits()} 位"
    )
    size = "{}×{}".format(*window.size)
    if window.system:
        size += f"，桌面 {pipe.get_display_width()}×{pipe.get_display_height()}"
        size += f"，缩放 {window.density:.0%}" + "，XWayland" * window.system.wayland
    return [
        Fact("显卡", renderer + "。这是软件绘制，安装显卡驱动会快得多" * software, software),
        Fact("驱动", f"{gsg.get_driver_vendor()}，OpenGL {gsg.get_driver_version()}，GLSL {glsl}"),
        Fact("上限", limits),
        Fact("窗口", size if window.system else f"{size}，在屏幕外绘制"),
    ]


def _devices(window: Window, sounds: bool) -> list[Fact]:
    facts = [Fact("声音", "有可用的设备" if sounds else "没有找到能用的设备", not sounds)]
    if system := window.system:
        devices = InputDeviceManager.get_global_ptr().get_devices()
        kinds = Counter(device.device_class.name for device in devices)
        listed = [f"{label} {kinds[kind]}" for kind, label in DEVICE_KINDS.items() if kinds[kind]]
        fingers, advice = system.fingers(), system.gesture_advice()
        touch = f"最多 {fingers} 根手指" if fingers else "没有找到多点触屏"
        if kept := bool(fingers and advice):
            touch += f"。三根手指会被系统当成手势，{advice}"
        facts += [
            Fact("触屏", touch, kept),
            Fact("手柄", "，".join(map(pad_model, connected_pads())) or "没有连接"),
            *([Fact("其他输入", "，".join(listed))] if listed else []),
            Fact("拖入文件", "可以" if system.takes_drops else "这个系统上不行，请用文件浏览器"),
        ]
    return facts


def gather(window: Window, sounds: bool) -> Facts:
    return {"程序": _program(), "画面": _graphics(window), "设备": _devices(window, sounds)}


def as_text(facts: Facts) -> str:
    return "\n".join(
        "\n".join(
            (f"【{heading}】", *(f"{'！' * bad}{name}：{value}" for name, value, bad in each))
        )
        for heading, each in facts.items()
    )
