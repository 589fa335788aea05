"""Blueprints in a world with no window: sent in pieces, pasted, and built by hand."""

from contextlib import closing

import msgspec
import numpy as np
import pytest

from game.sandbox.blueprints import files
from game.sandbox.blueprints.conversion import Conversion
from game.sandbox.client.blueprints.library import BUILT_IN
from game.sandbox.client.blueprints.progress import SiteProgress
from game.sandbox.client.blueprints.upload import Upload, packed
from game.sandbox.common.inventory import Stack, totals
from game.sandbox.common.sites import buildable, materials, wanted
from game.sandbox.protocol import commands as c
from game.sandbox.protocol.events import BoxCopied, PieceTaken
from game.sandbox.voxels.arrays import beside
from game.sandbox.voxels.clips import Clip, shifted
from game.sandbox.world.features.blueprints.sites import BuildingSites
from game.sandbox.world.features.containers import Containers
from tests.sandbox.network import Party
from tests.sandbox.worlds import FLOOR, Seat, content, fill, flat_world, notices, reloaded, run


def upload(seat, clip, then):
    """Returns the size on a network of each command."""
    sizes = []

    def send(command):
        line = msgspec.json.encode(command)
        sizes.append(len(line))
        seat.send(msgspec.json.decode(line, type=c.AnyCommand))

    sending = Upload(send, packed(clip), then)
    sending.send_next()
    for event in seat.actor.events:
        if isinstance(event, PieceTaken):
            sending.on_taken(event)
    seat.actor.events[:] = [e for e in seat.actor.events if not isinstance(e, PieceTaken)]
    return sizes


def porch():
    """A row from west to east: a door, a step that faces west, water, and a wall two high."""
    palette = ("air", "door", "door[upper=1]", "planks_stairs[facing=1]", "water", "bricks")
    return Clip(palette, np.array([[[1, 3, 4, 5]], [[2, 0, 0, 5]]], np.uint16))


def site_ahead(**world):
    seat = flat_world(**world)
    upload(seat, porch(), c.RaiseSite("门廊", (-1, 2, FLOOR)))
    return seat


def lay(seat, item, heading, pitch):
    seat.actor.character.held.set(Stack(item, 5))
    seat.send(c.Look(heading, pitch), c.UseHeld())
    return 5 - totals(seat.actor.character.bag)[item]


def progress(seat):
    found = SiteProgress(seat.realm.system(BuildingSites).all[0], seat.realm.land)
    found.update()
    return found


@pytest.mark.parametrize(
    ("planned", "laid"),
    [
        ("leaves", {"placed": 1}),
        ("trapdoor[lower=1,open=1]", {"lower": 1, "open": 1}),
        ("delay[setting=2,lit=1]", {"setting": 2, "lit": 0}),
    ],
)
def test_a_ghost_is_laid_as_a_hand_could_have_set_it(planned, laid):
    seat = flat_world()
    upload(seat, Clip((planned,), np.zeros((1, 1, 1), np.uint16)), c.RaiseSite("篱", (0, 2, FLOOR)))
    assert lay(seat, planned.partition("[")[0], 0, -39) == 1
    assert seat.realm.land.get(0, 2, FLOOR).props.items() >= laid.items()


@pytest.mark.parametrize("name", ["courtyard", "pagoda"])
def test_the_games_own_blueprints_can_be_built_by_hand_to_the_last_block(name):
    seat, blocks, low = flat_world(), content().blocks, (-22, -24, FLOOR)
    seat.actor.teleport((30.5, 30.5, FLOOR))
    clip = Conversion(files.read(BUILT_IN / f"{name}.schem"), content()).clip()
    upload(seat, clip, c.RaiseSite(name, low))
    sites, land = seat.realm.system(BuildingSites), seat.realm.land
    plan = wanted(sites.all[0], blocks)
    cells = {
        shifted((x, y, z), low): blocks.states[plan[z, y, x]]
        for z, y, x in np.argwhere(plan).tolist()
    }
    laid = True
    while laid:
        laid = False
        for cell, state in cells.items():
            if land.get(*cell).id != state.id and (changes := sites._plan(cell, state)):
                seat.realm.set_blocks(changes, seat.actor)
                laid = True
    assert all(land.get(*cell) is state for cell, state in cells.items())


def test_a_ghost_asks_for_no_flower_on_a_flower_and_no_ladder_before_its_wall():
    seat, cells = flat_world(), np.array([[[1, 2]], [[1, 0]]], np.uint16)
    upload(seat, Clip(("air", "red_flower", "ladder"), cells), c.RaiseSite("园", (-1, 2, FLOOR)))
    assert progress(seat).needed == {"red_flower": 1, "ladder": 1}
    assert lay(seat, "ladder", 0, -39) == 0


@pytest.mark.parametrize(
    ("thing", "face", "good"),
    [
        ("ladder", 3, "bricks"), ("painting[facing=2]", 2, "bricks"),
        ("lever", 5, "bricks"), ("red_flower", 5, "dirt"), ("lantern_vine", 4, "bricks"),
        ("amethyst_cluster[upper=1]", 4, "bricks"), ("torch[wall=1]", 3, "bricks"),
    ],
)  # fmt: skip
def test_a_ghost_asks_only_for_what_its_own_blocks_can_hold(thing, face, good):
    blocks = content().blocks
    for base, kept in ((good, True), ("air", True), ("planks_slab", False)):
        plan = np.full((3, 3, 3), blocks.air.number, np.uint16)
        plan[1, 1, 1] = blocks.from_save(thing).number
        plan[beside((1, 1, 1), face)[::-1]] = blocks[base].number
        assert (buildable(plan, blocks)[1, 1, 1] != blocks.air.number) == kept, base


def test_a_whole_stalk_is_left_out_with_its_foot():
    blocks = content().blocks
    for ground, stalks in (("dirt", 9), ("bricks", 0)):
        plan = np.array([blocks[name].number for name in (ground, *["bamboo"] * 9)], np.uint16)
        assert materials(buildable(plan.reshape(-1, 1, 1), blocks), blocks)["bamboo"] == stalks


def test_a_large_clip_goes_in_small_pieces():
    seat, blocks = flat_world(), content().blocks
    kinds = [blocks[name].number for name in ("stone", "bricks", "planks", "wool", "marble")]
    numbers = np.random.default_rng(1).choice(kinds, (80, 60, 60))
    sizes = upload(seat, Clip.of(numbers, blocks), c.RunConsole("paste - -30 -30 20"))
    seat.world.load(wait=True)
    assert len(sizes) > 2 and max(sizes) < 2**18
    assert seat.realm.land.get(29, -28, 99).number == numbers[79, 2, 59]


def test_a_guest_pastes_their_own_and_sees_a_ghost_over_the_network():
    blocks = content().blocks
    kinds = [blocks[name].number for name in ("stone", "bricks", "planks", "wool", "marble")]
    numbers = np.random.default_rng(1).choice(kinds, (30, 120, 120))
    with closing(Party()) as party:
        friend = party.join("小满", role="builder")
        x, y, _ = party.actor(friend).body.cell
        line = c.RunConsole(f"paste - {x} {y} 96")
        sending = Upload(friend.client.send, data := packed(Clip.of(numbers, blocks)), line)
        sending.send_next()

        def pasted():
            for event in [*friend.heard, *friend.client.news]:
                if isinstance(event, PieceTaken):
                    sending.on_taken(event)
            return friend.client.land.get(x + 1, y + 2, 125).number == numbers[29, 2, 1]

        party.until(pasted)
        assert len(data) > 2 * c.PIECE and not friend.ended
        Upload(friend.client.send, packed(porch()), c.RaiseSite("门廊", (x, y, 80))).send_next()
        party.until(lambda: friend.client.sites)
        assert friend.client.sites[1].total["bricks"] == 2


def test_the_world_pastes_only_what_it_was_sent_whole():
    seat, data = flat_world(), packed(porch())
    assert "没有完整" in seat.say("paste ../profile.db 0 0 20")
    seat.send(c.ClipPiece(0, data[:9]), c.ClipPiece(10, data[9:]))
    assert "没有完整" in seat.say("paste - 0 0 20")
    upload(seat, Clip(("no_such_block",), np.zeros((1, 1, 1))), c.RunConsole("paste - 0 0 20"))
    assert "没有完整" in notices(seat)[-1]
    upload(seat, porch(), c.HoldBlueprint())
    assert "创造模式" in notices(seat)[-1]
    seat.realm.options.rules = msgspec.structs.replace(seat.realm.options.rules, locked=True)
    upload(seat, porch(), c.RunConsole("paste - 0 0 20"))
    assert seat.realm.land.get(3, 0, 20).id == "air"


def test_a_chest_travels_with_its_contents():
    seat = flat_world()
    fill(seat, (3, 3, FLOOR), (3, 3, FLOOR), "chest")
    seat.use_block((3, 3, FLOOR))
    chests = seat.realm.system(Containers)
    chests.all[3, 3, FLOOR].contents[0] = Stack("torch", 7)
    seat.send(c.FetchBox(((2, 2, FLOOR), (4, 5, FLOOR))))
    (box,) = (event.clip for event in seat.actor.events if isinstance(event, BoxCopied))
    upload(seat, box.unpack(), c.RunConsole(f"paste - 10 10 {FLOOR}"))
    assert chests.all[11, 11, FLOOR].contents[0] == Stack("torch", 7)


def test_a_ghost_is_built_by_hand_at_one_item_each():
    seat = site_ahead()
    assert seat.realm.land.get(2, 2, FLOOR).id == "air"
    assert progress(seat).needed == {"door": 1, "planks_stairs": 1, "bricks": 2}
    assert lay(seat, "planks_stairs", 0, -30) == 1
    assert seat.realm.land.get(0, 2, FLOOR).name == "planks_stairs[facing=1]"
    assert lay(seat, "door", 27, 0) == 1  # aimed at its upper half
    assert [seat.realm.land.get(-1, 2, FLOOR + z).props["upper"] for z in (0, 1)] == [0, 1]
    assert lay(seat, "bricks", -45, 0) == 0  # nothing holds the upper one up yet
    fill(seat, (2, 2, FLOOR), (2, 2, FLOOR), "sand")
    assert (progress(seat).share, progress(seat).blocked) == (0.5, 1)


def test_a_held_button_does_not_stray_from_the_ghost():
    seat = site_ahead()
    lay(seat, "planks_stairs", 0, -30)
    run(seat, 1, use=True)
    assert seat.actor.character.held.stack.count == 4


def test_a_site_is_saved_and_only_its_owner_or_the_host_moves_it():
    seat = site_ahead()
    seat.send(c.MoveSite(1, (5, 5, FLOOR), 1, 1), c.MoveSite(1, (5, 5, 10_000), 0, 0))
    guest = Seat(seat.world, "guest")
    guest.send(c.RemoveSite(1))
    assert "只有" in notices(guest)[-1]
    saved = reloaded(seat.realm.system(BuildingSites))
    again = flat_world(saved={"sites": saved})
    (site,) = again.realm.system(BuildingSites).all
    assert (site.title, site.region.size, site.layers) == ("门廊", (1, 4, 2), 1)
    assert site.low == (5, 5, FLOOR) and progress(again).total.total() == 4
    again.send(c.RemoveSite(1))
    assert again.realm.records()["home/sites"] == ()
