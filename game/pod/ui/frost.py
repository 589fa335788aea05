"""Backdrop blur: what lies under a bar or a dialog shows through it, out of focus."""

from functools import cached_property

from panda3d.core import (
    Camera,
    GraphicsOutput,
    LMatrix4f,
    NodePath,
    OmniBoundingVolume,
    OrthographicLens,
    SamplerState,
    Texture,
)

from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.display import Drawing, Panel
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.widget import Widget
from game.pod.ui.cells import device_theme_of
from game.pod.ui.theme import PANEL_RADIUS, SCREEN
from models_procedural.color import WHITE, fade

PIXELS = (64, 128)
REFRESH_SECONDS = 0.03  # a blur can trail its source by a frame unnoticed


class Frost(Widget):
    """Fills the screen, and draws `content`, unclipped and tiny, into a texture when it has moved.

    A coarse level of that texture's mipmaps, stretched out again, is the blur.
    """

    def __init__(
        self, content: Widget | None, mip_level: float = 1.7, strength: float = 0.3
    ) -> None:
        self._blank = Widget()
        super().__init__(self._blank)
        self._mip_level, self._strength = mip_level, strength
        self._texture, self._corner = Texture("frost"), NodePath("corner")
        self._drawn: object = None
        self._wait = 0.0
        self.watch(content)
        self.cleanup.callback(self._corner.node().remove_all_children)

    def watch(self, content: Widget | None) -> None:
        self._content, self._drawn = content or self._blank, None
        self._corner.node().remove_all_children()
        self._content.node.instance_to(self._corner)

    @cached_property
    def _buffer(self) -> GraphicsOutput:
        scene = NodePath("frost")
        scene.set_state(self.desktop.node.get_net_state())
        scene.node().set_bounds(OmniBoundingVolume())
        scene.node().set_final(True)
        self._corner.reparent_to(scene)
        lens = OrthographicLens()
        lens.set_film_size(2, 2)
        lens.set_near_far(-1000, 1000)
        buffer = self.desktop.services.window.output.make_texture_buffer(
            "frost", *PIXELS, self._texture
        )
        buffer.make_display_region().set_camera(scene.attach_new_node(Camera("frost", lens)))
        self.cleanup.callback(buffer.get_engine().remove_window, buffer)
        sampler = SamplerState()
        sampler.minfilter = SamplerState.FT_linear_mipmap_linear
        sampler.magfilter = SamplerState.FT_linear
        sampler.wrap_u = sampler.wrap_v = SamplerState.WM_clamp
        sampler.min_lod = self._mip_level
        self._texture.default_sampler = sampler
        return buffer

    def on_resize(self) -> None:
        self.step(0)

    def step(self, dt: float) -> None:
        content, theme = self._content, device_theme_of(self)
        state = (content.node.get_pos(), content.rect, content.children[-1:], theme.bar)
        self._wait -= dt
        if state == self._drawn or self._wait > 0 or not content.parent:
            return
        self._drawn, self._wait = state, REFRESH_SECONDS
        x, y = self.from_window(content.parent.to_window((0, 0)))
        across, down = 2 / SCREEN.w, -2 / SCREEN.h
        left, top = x * across - 1, y * down + 1
        self._corner.set_mat(LMatrix4f(across, 0, 0, 0, 0, 0, down, 0, 0, 1, 0, 0, left, 0, top, 1))
        self._buffer.set_clear_color(theme.bar)
        self._buffer.set_active(True)
        self._buffer.set_one_shot(True)
        self.desktop.redraw()

    def draw_on(self, pen: Canvas, widget: Widget, area: Rect, radius: float = 0) -> None:
        if not device_theme_of(self).contrast:
            x, y = self.from_window(widget.to_window(area[:2]))
            part = Rect(x / SCREEN.w, y / SCREEN.h, area.w / SCREEN.w, area.h / SCREEN.h)
            pen.image(
                self._texture, area, part=part, tint=fade(WHITE, self._strength), radius=radius
            )


def glaze(dialog: Dialog, beneath: Widget) -> None:
    """Make a dialog's panel of frosted glass."""
    frost = dialog.add(Frost(beneath, mip_level=2.6, strength=0.2))
    panel = next(child for child in dialog.children if isinstance(child, Panel))
    glass: Widget = Drawing(
        lambda pen, area: frost.draw_on(pen, glass, area.inset(-panel.padding), PANEL_RADIUS)
    )
    for child in (glass, *panel.children):
        panel.add(child)
