"""The names over other players' heads."""

from collections.abc import Callable

from panda3d.core import Point2, Point3

from game.engine.geometry import Rect
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.widget import Widget
from game.sandbox.client.bodies import feet_of
from game.sandbox.client.render.context import SceneContext
from game.sandbox.common.guests import one_line
from game.sandbox.protocol.views import ActorView
from models_procedural.color import BLACK, WHITE, fade

OVER_FEET = 2.3


class _Tag(Widget):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text

    def paint(self, pen: Canvas) -> None:
        pen.box(Rect.around(0, 0, pen.text_width(self.text) + 6, 14), fade(BLACK, 0.4))
        pen.text(self.text, 0, 0, WHITE, align=CENTER)


class NameTags(Widget):
    """They show through walls, to help in finding a friend, unless that friend crouches."""

    def __init__(self, context: Callable[[], SceneContext]) -> None:
        super().__init__()
        self._scene_context = context
        self._tags: dict[tuple[int, str], _Tag] = {}

    def step(self, dt: float) -> None:
        context = self._scene_context()
        client, old = context.client, self._tags
        if not (old or client.company.others):
            return
        names = {each.id: one_line(each.persona.name) for each in client.company.others}
        self._tags = {}
        for view in client.entities(ActorView):
            (x, y, z), spot = feet_of(client, view), Point2()
            over = Point3(*context.local((x, y, z + OVER_FEET)))
            seen = context.lens.project(
                context.camera.get_relative_point(context.camera.get_parent(), over), spot
            )
            if seen and view.id in names and view.stance != "sneak":
                key = view.id, names[view.id]
                tag = old.pop(key, None) or self.add(
                    _Tag(key[1]).sized(0.01, 0.01).anchored(0.5, 0.5)
                )
                tag.pose(dx=spot.x * self.bounds.w / 2, dy=-spot.y * self.bounds.h / 2)
                self._tags[key] = tag
        for tag in old.values():
            tag.destroy()
