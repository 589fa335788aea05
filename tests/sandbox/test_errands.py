"""Residents in their fields, and the errands that they give."""

import msgspec
import pytest

from game.sandbox.common.errands import Errand, Spot
from game.sandbox.common.inventory import Stack, totals
from game.sandbox.content.goals import Slew
from game.sandbox.protocol.commands import DropErrand, SettleErrand
from game.sandbox.storage.character import Character
from game.sandbox.world.features.containers import Containers
from game.sandbox.world.features.growing import around, shoots_of
from game.sandbox.world.features.villages import errands
from game.sandbox.world.features.villages.errand_book import ErrandBook
from game.sandbox.world.features.villages.residents import haunts
from tests.sandbox.test_villages_life import live, residents, visiting
from tests.sandbox.worlds import content, run, terrain, words


@pytest.fixture(scope="module")
def village():
    with visiting(9) as (seat, place):
        yield seat, place


def talk(seat, resident):
    seat.actor.teleport(resident.body.position)
    resident.use(seat.actor)
    return seat.actor.window.view().errands


def test_a_farmer_reaps_sows_and_carries_the_harvest_home(village):
    seat, place = village
    realm, containers = seat.realm, seat.realm.system(Containers)
    cells = {cell for gate in place.marked("field") for cell in around(gate, 7, range(1))}
    ripe = {cell for cell in cells if realm.land.get(*cell).id in shoots_of(realm.blocks)}
    farmers = [each for each in residents(seat).values() if each.memory["trade"] == "farmer"]
    looks = set()
    for _ in range(40):
        live(seat, 3)
        looks |= {each.mind.model for each in farmers}
        if containers.all:
            break
    cut = [cell for cell in ripe if realm.land.get(*cell).block.behaviour == "crop"]
    stored = totals(stack for chest in containers.all.values() for stack in chest.contents)
    assert (
        len(cut) >= 5 and all(map(realm.timers.waiting, cut)) and "resident_farmer_laden" in looks
    )
    assert sum(stored[crop] for crop in ("wheat", "wheat_seeds", "radish", "yam")) >= 14


def test_farmers_spread_out_over_the_fields():
    place = terrain(4816, 384, land="continents").atlas.nearest("village", 1952, 2535, 4096)
    fields = [haunts(place, each, "work")[0] for each in place.households if each.trade == "farmer"]
    assert len(fields) > 1 and len(set(fields)) == min(len(fields), len(place.marked("field")))


def test_an_offer_is_taken_once_marked_saved_and_can_be_dropped(village):
    seat, _ = village
    me = seat.actor.character
    giver, (offer,) = next((r, v) for r in residents(seat).values() if (v := talk(seat, r)))
    assert offer.stage == "offered" and "文" in words(offer.reward)
    seat.send(SettleErrand(offer.key), SettleErrand(offer.key), SettleErrand("nonsense"))
    (errand,) = msgspec.json.decode(msgspec.json.encode(me), type=Character).errands
    (marker,) = (each for each in me.markers if each.id == me.followed)
    assert (marker.x, marker.y) == (errand.goal.x, errand.goal.y) == offer.place
    assert [each.key for each in seat.realm.system(ErrandBook).show(seat.actor).all] == [offer.key]
    seat.send(DropErrand(offer.key))
    assert (me.errands, me.followed, totals(me.bag), talk(seat, giver)) == ([], 0, {}, ())


@pytest.mark.parametrize("name", ["bring_ginseng", "to_village", "clear_stockade", "see_tomb"])
def test_each_kind_is_done_and_paid_once(village, name):
    seat, place = village
    me, kind, here = seat.actor.character, content().tables.errands[name], errands.spot_of(place)
    far, count = Spot(9000, 9000, "远方"), kind.count[1]
    me.bag[:] = [None] * len(me.bag)
    ends = (far, here) if kind.task == "deliver" else (here, far)
    me.errands[:] = [errand := Errand("k", name, "阿禾", *ends, count, 30)]
    resident = next(iter(residents(seat).values()))
    assert "ready" not in [each.stage for each in talk(seat, resident)]
    seat.actor.report(Slew("bandit"))  # too far from the stockade to count
    seat.send(SettleErrand("k"))
    assert (me.errands, errand.done) == ([errand], 0)
    if item := errands.wanted(kind):
        me.bag[20] = Stack(item, count + 1)
    elif kind.task == "clear":
        errand.goal = here
        for _ in range(count):
            seat.actor.report(Slew("bandit"))
    else:
        errand.goal = Spot(*seat.actor.body.cell[:2], "近处")
        run(seat, 1.1)
    view = talk(seat, resident)[0]
    assert view.stage == "ready" and place.name in words(view.progress) and words(view.task)
    seat.send(SettleErrand("k"), SettleErrand("k"))
    assert totals(me.bag) == {"coin": 30, **kind.gift, **({item: 1} if item else {})}
    assert not [each for each in me.markers if each.title.startswith("errand")]


@pytest.mark.parametrize("done", [0, 1])
def test_the_way_back_stays_marked_only_while_something_is_to_be_handed_in(village, done):
    seat, place = village
    me, here, far = seat.actor.character, errands.spot_of(place), Spot(9000, 9000, "远方")
    me.errands[:] = [Errand(key, "see_tomb", "阿禾", here, far, 1, 30) for key in "ab"]
    me.errands[0].done, me.errands[1].done = 1, done
    errands.mark(seat.realm, seat.actor, here, errands.RETURNING)
    errands.close(seat.actor, me.errands[0])
    assert sum(each.title == errands.RETURNING for each in me.markers) == bool(me.followed) == done


def test_the_way_back_is_marked_only_while_the_goods_are_in_the_bag(village):
    seat, place = village
    me, here, far = seat.actor.character, errands.spot_of(place), Spot(9000, 9000, "远方")
    me.errands[:] = [Errand("k", "bring_ginseng", "别人", here, far, 1, 30)]
    for stack in (Stack("ginseng"), None, Stack("ginseng"), None):
        me.bag[:] = [stack] + [None] * (len(me.bag) - 1)
        run(seat, 1.1)
        assert sum(each.title == errands.RETURNING for each in me.markers) == bool(stack)
        assert sum(each.title == errands.GOING for each in me.markers) == (not stack)
    assert "k" not in [each.key for each in talk(seat, next(iter(residents(seat).values())))]


def test_errands_lead_to_a_salt_lake_s_shore_and_a_temple_s_monk():
    land = terrain(777123, 384, land="continents")
    spot = errands._biome_near(land, "salt_lake", Spot(1144, 1123, ""))
    assert land.column(spot.x, spot.y).fertile
    temple = next(land.atlas.around("temple", 1176, 696, 64))
    spot = errands._addressee(temple)
    assert (spot.x, spot.y) == temple.households[0].work[:2] and errands.is_at(spot, temple)


def test_what_is_asked_for_is_found_where_the_errand_leads():
    found = content()
    for name, kind in found.tables.errands.items():
        if kind.task == "bring":
            biome = found.biomes[kind.biome]
            trees = [found.species[each] for each in biome.trees | biome.scatter]
            blocks = {biome.top, *biome.plants, *biome.afloat, *biome.patches}
            blocks |= {block for tree in trees for block in (tree.trunk, tree.leaves) if block}
            yields = {y.item for key in blocks for y in found.blocks.declared[key].yields or ()}
            assert kind.item in blocks | yields, name
        elif kind.task == "hunt":
            assert any(kind.biome in each.biomes for each in found.creatures[kind.creature].spawn)


def test_a_parcel_is_not_stamped_as_done_until_it_is_there(village):
    seat, place = village
    me, here, far = seat.actor.character, errands.spot_of(place), Spot(9000, 9000, "远方")
    me.errands[:] = [
        Errand("k", "to_village", "阿禾", *ends, 1, 9) for ends in ((here, far), (far, here))
    ]
    me.bag[0] = Stack("parcel", 2)
    slips = seat.realm.system(ErrandBook).show(seat.actor).all
    assert [each.stage for each in slips] == ["open", "ready"]
