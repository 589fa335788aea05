"""Pictures of the world alone, drawn off the screen so that nothing flickers."""

import math

from panda3d.core import Texture
from PIL import Image, ImageOps

from game.engine.rendering.graphics import texture_image
from game.sandbox.client.render.scene import Scene

SUPERSAMPLING = 2


def photograph(scene: Scene, size: tuple[int, int] | None) -> Image.Image:
    context, window = scene.context, scene.context.services.window
    width, height = (max(1, round(side * scene.scale)) for side in scene.bounds[2:])
    size = size or (width, height)
    if not context.quality.reflections:  # the water finds its mirror image by the screen's pixels
        share = max(size[0] / width, size[1] / height)
        share = min(SUPERSAMPLING * share, max(1.0, share))
        width, height = math.ceil(width * share), math.ceil(height * share)
    film = Texture("film")
    buffer = window.output.make_texture_buffer("film", width, height, film, True)
    buffer.make_mono_display_region().set_camera(scene.region.get_camera())
    aided, context.shows_aids = context.shows_aids, False
    scene.update(0)
    window.render_to(film)
    context.shows_aids = aided
    picture = texture_image(film)
    buffer.get_engine().remove_window(buffer)
    return ImageOps.fit(picture, size, Image.Resampling.BILINEAR)
