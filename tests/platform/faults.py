"""The real program on a faulty machine: `python -m tests.platform.faults NAME[=VALUE] ...`."""

import ctypes
import os
import sys

from game.cli import main


def few_layers():
    """A driver with only the layers that OpenGL 3.2 promises, and thousands of textures."""
    from game.engine.rendering.window import Window
    from game.sandbox.client.meshing.looks import Looks

    open_window, number = Window.__init__, Looks.layer

    def limited(window, *arguments):
        open_window(window, *arguments)
        window.texture_layers = 256

    def crowded(looks, recipe):
        while len(looks.layers) < 2500:
            looks.layers[f"plain #{len(looks.layers):06x}"] = len(looks.layers)
        return number(looks, recipe)

    Window.__init__, Looks.layer = limited, crowded
    os.environ["FANGCUN_CACHE"] = os.devnull  # these looks must not reach other launches


def refused(words):
    """A driver that cannot compile shaders with any of these defines or file names."""
    from game.engine.rendering import shaders

    source = shaders.source

    def spoilt(file, defines):
        return source(file, defines) + "?" * bool({file.name, *defines} & set(words.split(",")))

    shaders.source = spoilt


def none():
    """A sound machine."""


def azerty():
    from game.app import App

    App._read_layout = lambda app: app.services.keymaps.layout.update(q="a", a="q", w="z", z="w")


def missing(module):
    sys.modules[module] = None


def segfault():
    from game.app import App

    App.step = lambda *_: ctypes.string_at(0)


def private_crash():
    from game.app import App

    def step(*_):
        error = KeyError("我的日记 /home/zhang")
        error.add_note("dear diary")
        raise error

    App.step = step


if __name__ == "__main__":
    name, *value = sys.argv.pop(1).split("=")
    globals()[name](*value)
    main()
