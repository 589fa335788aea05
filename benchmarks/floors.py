"""The least that a crowd can cost a software renderer: its triangles, filled with plain white."""

from collections.abc import Iterator
from contextlib import contextmanager

from panda3d.core import Shader

from game.engine.paths import ROOT
from game.engine.rendering.shaders import VERSION, compiler, programs_of, source
from game.sandbox.client.render.context import SHADERS
from game.sandbox.game import SandboxGame

WHITE = VERSION + "out vec4 color; void main() { color = vec4(1.0); }"


@contextmanager
def unshaded(game: SandboxGame, vertex: str) -> Iterator[None]:
    """Whatever that vertex shader draws has no texture, light or fog for a while."""
    assert game.play
    programs = programs_of(ROOT / SHADERS / f"{vertex}.vert").values()
    white = {
        compiler().load(each): Shader.make(Shader.SL_GLSL, source(each.vertex, each.defines), WHITE)
        for each in programs
    }
    nodes = game.play.scene.context.root.find_all_matches("**")
    usual = [(node, node.get_shader()) for node in nodes if node.get_shader() in white]
    assert usual
    for node, shader in usual:
        node.set_shader(white[shader])
    yield
    for node, shader in usual:
        node.set_shader(shader)
