"""Tries the graphics driver: compiles every shader, and times a fixed scene."""

import time
from collections.abc import Iterator

import numpy as np
from panda3d.core import Camera, GeomNode, NodePath, PerspectiveLens, Texture

from game.engine.diagnostics.facts import Fact
from game.engine.rendering.graphics import quad_geom, texture_image, vertex_format
from game.engine.rendering.shaders import Program, all_programs, compiler, load_shader
from game.engine.rendering.window import Window
from game.engine.ui.viewport import SHADERS
from models_procedural.voxels import lit_quads

SIZE = (1280, 720)
SIDE, HEIGHT, COPIES = 96, 20, 3  # blocks in a patch of hills, and patches along each side
FRAMES, BATCH, LONGEST_SECONDS = 120, 5, 0.6
SMOOTH_FRAME = 1 / 30


class Trial:
    """Iterate over `steps`, which are short, and then read `facts`."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self.facts: list[Fact] = []
        self.passed = False

    def steps(self) -> Iterator[float]:
        """Yields the share that is done."""
        programs, failed = all_programs(), list[Program]()
        for done, program in enumerate(programs):
            yield done / len(programs)
            if not compiler().compile(program):
                failed.append(program)
        count = f"共 {len(programs)} 个，"
        count += f"{len(failed)} 个不能编译" if failed else "全部能编译"
        yield 1.0
        scene, drawn = self._time_scene()
        self.facts = [Fact("着色器", count, bool(failed)), *map(_refusal, failed), scene]
        self.passed = drawn and not failed

    def _time_scene(self) -> tuple[Fact, bool]:
        arm, quads = _hills()
        film, output = Texture("trial"), self._window.output
        engine, buffer = output.get_engine(), output.make_texture_buffer("trial", *SIZE, film)
        if not buffer:
            return Fact("测试场景", "显卡驱动不能在屏幕外绘制", True), False
        buffer.make_mono_display_region().set_camera(arm.find("eye"))

        def draw(frames: int) -> None:
            for _ in range(frames):
                arm.set_h(arm.get_h() + 360 / FRAMES)
                self._window.pump()
            engine.extract_texture_data(film, output.get_gsg())  # waits for the driver to finish

        draw(1)
        start, frames = time.perf_counter(), 0
        while frames < FRAMES and time.perf_counter() - start < LONGEST_SECONDS:
            # Batches grow, so that on a fast card the wait is a small part of each.
            draw(batch := min(max(BATCH, frames), FRAMES - frames))
            frames += batch
        seconds = (time.perf_counter() - start) / frames
        low, high = texture_image(film).convert("L").getextrema()
        engine.remove_window(buffer)
        if low == high:
            return Fact("测试场景", "什么也没有画出来", True), False
        said = f"每帧 {1000 * seconds:.1f} 毫秒（{quads:,} 个面，{SIZE[0]}×{SIZE[1]}）"
        slow = seconds > SMOOTH_FRAME
        return Fact("测试场景", said + "。方寸世界请用低画质和较近的视距" * slow, slow), True


def _refusal(program: Program) -> Fact:
    loss = f"“{program.label}”会被关掉" if program.effect else "用到它的游戏不能运行"
    return Fact("不能编译", f"{program}，{loss}", True)


def _hills() -> tuple["NodePath[Camera]", int]:
    """The arm that carries the camera round a landscape, and the number of quads in that."""
    x, y, z = np.meshgrid(*map(np.arange, (SIDE, SIDE, HEIGHT)), indexing="ij")
    across, along = x * 2 * np.pi / SIDE, y * 2 * np.pi / SIDE
    ground = HEIGHT * (0.5 + 0.3 * np.sin(across) * np.cos(2 * along) + 0.1 * np.sin(5 * across))
    voxels = np.stack([60 + 6 * z, 170 - z, 70 + 4 * z, 255 * (z < ground)], -1).astype(np.uint8)
    quads, scene, patch = lit_quads(voxels), NodePath("trial"), GeomNode("hills")
    patch.add_geom(quad_geom(vertex_format(vertex=3, paint=3), quads))
    for column, row in np.ndindex(COPIES, COPIES):
        place = scene.attach_new_node("patch")
        place.set_pos((column - COPIES / 2) * SIDE, (row - COPIES / 2) * SIDE, 0)
        place.attach_new_node(patch)
    scene.set_shader(load_shader(f"{SHADERS}.vert", f"{SHADERS}.frag", "MODEL"))
    arm = scene.attach_new_node("arm")
    eye = arm.attach_new_node(Camera("eye", PerspectiveLens(70, 43)))
    eye.set_pos_hpr((0, -SIDE, 2.5 * HEIGHT), (0, -20, 0))
    return arm, COPIES**2 * len(quads)  # type: ignore[return-value]
