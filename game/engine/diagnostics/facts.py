"""What this machine is, in words fit for a report: no name that its owner may have chosen.

Libraries are imported only where they are asked about, so that a report can tell of a broken one.
"""

from __future__ import annotations

import importlib
import logging
import os
import platform
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game import __version__
from game.engine.errors import explain
from game.engine.paths import FROZEN

if TYPE_CHECKING:
    from panda3d.core import GraphicsStateGuardian

    from game.engine.rendering.window import Window

DEVICE_KINDS = {"keyboard": "键盘", "mouse": "鼠标", "touch": "触摸板", "digitizer": "手写笔"}
LOW_SPACE = 200_000_000  # bytes
# Most are imported when their feature is first used, which is late to learn that one is missing.
LIBRARIES = (
    "panda3d.core", "numpy", "PIL.Image", "msgspec", "sqlite3", "platformdirs", "pyperclip",
    "miniaudio", "tinytag", "charset_normalizer", "_pi_heif",
    "python_calamine", "reportlab.pdfgen.canvas", "nacl.secret", "ifaddr",
)  # fmt: skip

log = logging.getLogger(__name__)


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


def program_facts() -> list[Fact]:
    versions = [f"Python {platform.python_version()}"]
    for name, module in (("Panda3D", "panda3d"), ("NumPy", "numpy"), ("Pillow", "PIL")):
        with suppress(Exception):
            versions.append(f"{name} {importlib.import_module(module).__version__}")
    return [
        Fact("方寸", __version__ + ("，独立程序" if FROZEN else "，源代码")),
        Fact("系统", _system()),
        Fact("处理器", f"{platform.machine()}，{os.cpu_count()} 线程"),
        Fact("版本", "，".join(versions)),
    ]


def libraries_fact() -> Fact:
    broken = []
    for module in LIBRARIES:
        try:
            importlib.import_module(module)
        except Exception:
            log.exception("Importing %s", module)
            broken.append(module)
    if broken:
        return Fact("运行库", f"{'、'.join(broken)} 不能载入，请重新解压或安装", True)
    return Fact("运行库", f"共 {len(LIBRARIES)} 个，全部能载入")


def storage_fact(folder: Path, problem: str = "") -> Fact:
    """`problem` is what is known to be wrong with the profile."""
    try:
        with tempfile.TemporaryFile(dir=folder):
            free = shutil.disk_usage(folder).free
    except OSError as error:
        return Fact("存档", f"存档文件夹写不进去：{explain(error)}", True)
    room = f"{free / 1e9:.0f} GB" if free > 1e10 else f"{free / 1e6:.0f} MB"
    said = f"{problem or '可以保存'}，磁盘还剩 {room}"
    return Fact("存档", said, bool(problem) or free < LOW_SPACE)


def driver_facts(gsg: GraphicsStateGuardian) -> list[Fact]:
    from game.engine.rendering.graphics import is_software

    renderer, software = gsg.get_driver_renderer(), is_software(gsg)
    glsl = f"{gsg.get_driver_shader_version_major()}.{gsg.get_driver_shader_version_minor()}"
    return [
        Fact("显卡", renderer + "。这是软件绘制，安装显卡驱动会快得多" * software, software),
        Fact("驱动", f"{gsg.get_driver_vendor()}，OpenGL {gsg.get_driver_version()}，GLSL {glsl}"),
    ]


def _graphics(window: Window) -> list[Fact]:
    gsg, pipe = window.output.get_gsg(), window.output.get_pipe()
    limits = (
        f"贴图边长 {gsg.get_max_texture_dimension()}，贴图层数 {window.texture_layers}，"
        f"深度 {window.output.get_fb_properties().get_depth_bits()} 位"
    )
    size = "{}×{}".format(*window.size)
    if window.system:
        size += f"，桌面 {pipe.get_display_width()}×{pipe.get_display_height()}"
        size += f"，缩放 {window.density:.0%}" + "，XWayland" * window.system.wayland
    else:
        size += "，在屏幕外绘制"
    return [*driver_facts(gsg), Fact("上限", limits), Fact("窗口", size)]


def _devices(window: Window, sounds: bool) -> list[Fact]:
    from panda3d.core import InputDeviceManager

    from game.engine.input.gamepads import connected_pads, pad_model

    system = window.system
    if system is None:
        return [Fact("设备", "没有开窗口，所以没有检查声音和输入")]
    devices = InputDeviceManager.get_global_ptr().get_devices()
    kinds = Counter(device.device_class.name for device in devices)
    listed = [f"{label} {kinds[kind]}" for kind, label in DEVICE_KINDS.items() if kinds[kind]]
    fingers, advice = system.fingers(), system.gesture_advice()
    touch = f"最多 {fingers} 根手指" if fingers else "没有找到多点触屏"
    if kept := bool(fingers and advice):
        touch += f"。三根手指会被系统当成手势，{advice}"
    return [
        Fact("声音", "有可用的设备" if sounds else "没有找到能用的设备", not sounds),
        Fact("触屏", touch, kept),
        Fact("手柄", "，".join(map(pad_model, connected_pads())) or "没有连接"),
        *([Fact("其他输入", "，".join(listed))] if listed else []),
        Fact("拖入文件", "可以" if system.takes_drops else "这个系统上不行，请用文件浏览器"),
    ]


def gather(window: Window, sounds: bool) -> Facts:
    return {"程序": program_facts(), "画面": _graphics(window), "设备": _devices(window, sounds)}


def as_text(facts: Facts) -> str:
    return "\n".join(
        "\n".join((f"【{heading}】", *(f"{'！' * bad}{name}：{text}" for name, text, bad in each)))
        for heading, each in facts.items()
    )
