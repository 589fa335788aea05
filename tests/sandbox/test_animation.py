"""The rows from which a shader animates creatures."""

import math

import pytest
from msgspec.structs import replace

from game.sandbox.client.render.creatures.animation import EASE, ROW, ROWS, Animation, build_of
from game.sandbox.world.features.creatures.wildlife import Wildlife
from tests.sandbox.worlds import FLOOR, flat_world


def heading_at(animation, now):
    """In degrees, as `herd.glsl` works it out."""
    numbers = ROW.unpack(animation.row)
    row = {name: numbers[4 * at : 4 * at + 4] for at, name in enumerate(ROWS)}
    left = math.exp(-EASE * (now - row["row_start"][3]))
    return math.degrees(row["row_body"][0] - left * row["row_body_gap"][0]) % 360


def test_a_creature_turns_the_short_way_round_and_news_never_makes_it_jump():
    realm = flat_world().realm
    sheep = realm.system(Wildlife).spawn("sheep", (3.5, 3.5, FLOOR)).view()
    build = build_of(realm.content.models[sheep.model], hostile=False)
    animation, shown = Animation(replace(sheep, heading=350), build, 0), 350
    for now, heading in ((1.0, 20), (1.05, 40), (1.1, 60)):
        animation.follow(replace(sheep, heading=heading), (15, 0, 0, 0), now, (0, 0))
        assert heading_at(animation, now) == pytest.approx(shown, abs=0.01)
        shown = heading_at(animation, now + 0.05)
        assert 0 < shown < heading
    assert heading_at(animation, 3) == pytest.approx(60, abs=0.01)
