"""A blueprint's picture."""

import numpy as np

from game.sandbox.client.blueprints.thumbnail import thumbnail
from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.content.loading import load_content


def test_what_is_in_a_room_shows_only_through_glass():
    blocks = load_content().blocks

    def picture(walls, inside):
        numbers = np.full((7, 7, 12), blocks[walls].number, np.uint16)
        numbers[1:-1, 1:-1, 1:-1] = 0
        numbers[2:-2, 2:-2, 2:-2] = blocks[inside].number
        return np.asarray(thumbnail(numbers, looks_of(blocks)), int)

    def changed(walls):
        return (np.abs(picture(walls, "gold_block") - picture(walls, "stone")).max(2) > 40).mean()

    assert changed("bricks") < 0.001 and changed("glass") > 0.05
