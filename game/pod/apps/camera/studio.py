"""The small 3D scene that the camera photographs when the device is in no world."""

from contextlib import ExitStack

import numpy as np
from panda3d.core import Camera, GeomNode, GraphicsOutput, NodePath, PerspectiveLens, Texture
from PIL import Image

from game.engine.geometry import clamp
from game.engine.rendering.graphics import quad_geom, texture_image, vertex_format
from game.engine.rendering.shaders import load_shader
from game.engine.rendering.window import Window
from game.engine.ui.viewport import SHADERS
from models_procedural.pod.outlook import SKY, outlook

DISTANCE, FIELD_OF_VIEW = 96, 40
PITCHES = (-75, -12)  # the models have no undersides


class Studio:
    """It is aimed and photographed as the surroundings are. Turning walks round the island."""

    def __init__(self, window: Window, scope: ExitStack) -> None:
        self._window, scene = window, NodePath("studio")
        top, bottom = SKY
        sky = [(-1, -1, 0, *bottom), (1, -1, 0, *bottom), (1, 1, 0, *top), (-1, 1, 0, *top)]
        for name, quads in (("MODEL", outlook()), ("BACKDROP", np.array(sky, np.float32))):
            node = GeomNode(name)
            node.add_geom(quad_geom(vertex_format(vertex=3, paint=3), quads))
            shader = load_shader(f"{SHADERS}.vert", f"{SHADERS}.frag", name)
            scene.attach_new_node(node).set_shader(shader)
        lens = PerspectiveLens()
        lens.set_fov(FIELD_OF_VIEW, FIELD_OF_VIEW)
        lens.set_near_far(20, 300)
        self._arm = scene.attach_new_node("arm")
        self._arm.set_hpr(25, -22, 0)
        self._camera = self._arm.attach_new_node(Camera("studio", lens))
        self._camera.set_y(-DISTANCE)
        self._film, self._size = Texture("studio"), (0, 0)
        self._buffer: GraphicsOutput | None = None
        scope.callback(self._release)

    def turn(self, right: float, down: float) -> None:
        arm = self._arm
        arm.set_hpr(arm.get_h() + 2 * right, clamp(arm.get_p() + 2 * down, *PITCHES), 0)

    def photograph(self, size: tuple[int, int]) -> Image.Image:
        if self._buffer is None or size != self._size:
            self._release()
            self._size = size
            self._buffer = self._window.output.make_texture_buffer(
                "studio", *size, self._film, True
            )
            self._buffer.make_display_region().set_camera(self._camera)
        self._buffer.set_active(True)
        self._window.pump()  # which draws the buffers, and not the window
        self._buffer.set_active(False)
        return texture_image(self._film)

    def _release(self) -> None:
        if self._buffer:
            self._buffer.get_engine().remove_window(self._buffer)
            self._buffer = None
