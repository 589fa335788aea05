"""The journal's goals and suggestions, and the recipe book's shelves, search and sources."""

import itertools

import msgspec
import pytest

from game.sandbox.client.ui.journal.search import find_goals
from game.sandbox.client.ui.journal.tree import COLUMNS, lay_out
from game.sandbox.common.journal import Journal, Outlook, goals_of
from game.sandbox.content.catalogue import BASICS, SHELVES, catalogue, whereabouts
from game.sandbox.content.everyday import EVERYDAY
from game.sandbox.content.goals import Ate, Bred, Caught, Inscribed, Placed, Slew
from game.sandbox.content.loading import load_content
from game.sandbox.content.sources import depths
from game.sandbox.protocol.commands import AskTheWay, PinGoal, PointAt, SkipGoal, UseHeld
from game.sandbox.storage.character import Character
from game.sandbox.world.features.directions import Directions
from game.sandbox.world.features.goals import Goals
from tests.sandbox.worlds import content, fill, flat_world, open_world, run

# Saves of the first release hold these.
FIRST_GOALS = """log planks workbench pick stone torch meal furnace bed farm iron iron_pick jade
jade_pick breed village trade ruin tomb kiln anvil spark circuit obsidian gate_sill gate_opened
starsea osmanthus starsilver moon_incense summoned guardian homecoming wind_fan"""


def outlook(reached=(), land="continents", **journal):
    return Outlook(goals_of(content(), land), set(reached), Journal(**journal))


def suggested(seat):
    return seat.realm.system(Goals).outlook(seat.actor).suggestions("home")


@pytest.mark.parametrize("land", ["continents", "classic"])
def test_following_the_suggestions_leads_through_every_goal(land):
    goals, order = goals_of(content(), land), []
    while hints := Outlook(goals, set(order), Journal()).suggestions("home"):
        order.append(hints[0])
    assert sorted(order) == sorted(goals) and set(FIRST_GOALS.split()) <= set(order)
    road = ["log", "iron", "jade", "taotie", "flood_king", "starsea", "guardian"]
    assert sorted(road, key=order.index) == road
    assert ("palace" in goals) == ("glacier" in goals) == (land == "continents")


def test_goals_ask_only_for_what_can_be_had_and_fit_the_hud():
    for key, goal in content().goals.items():
        assert not goal.have or goal.have in depths(content()), key
        assert len(goal.hint) <= 23, key


def test_a_goal_left_undone_holds_nothing_back():
    assert outlook(["log", "planks", "starsea"]).suggestions("starsea")[0] == "osmanthus"
    benchless = outlook(["log", "planks", "iron", "iron_pick", "anvil"])
    assert benchless.suggestions("home")[0] == "armour"
    assert benchless.standing("workbench") == "open"
    assert outlook(skipped=frozenset(["log"])).suggestions("home")[0] == "planks"
    assert outlook(["iron"]).suggestions("home")[0] == "log"  # one lucky find skips nothing
    assert outlook(["shore"]).suggestions("home") == ["log"]  # and sends nobody diving


def test_a_pin_follows_its_branch_and_a_skip_can_be_taken_back():
    seat = flat_world()
    seat.send(PinGoal("rod"), PinGoal("no such goal"), SkipGoal("nor this"), SkipGoal("log"))
    assert suggested(seat) == ["rod", "planks"]
    seat.say("give fishing_rod")
    run(seat, 0.6)
    assert suggested(seat)[0] == "first_catch"
    seat.send(SkipGoal("rod"), PinGoal("rod"), PinGoal(""), SkipGoal("log", False))
    journal = seat.actor.character.journal
    assert suggested(seat)[0] == "log" and not (journal.pinned or journal.skipped)


def test_kinds_count_once_each_and_are_saved():
    seat = flat_world()
    actor, foods = seat.actor, [key for key, item in content().items.items() if item.food]
    for trigger in (*map(Ate, foods[:11] * 2), *[Bred()] * 10, Caught("eel"), Inscribed("x", 2)):
        actor.report(trigger)
    me = actor.character
    assert {"meal", "herd", "eel", "first_catch", "second_grade"} <= me.goals
    assert not {"taster", "catfish", "third_grade"} & me.goals
    seat.send(PinGoal("taster"), SkipGoal("bed"))
    assert msgspec.json.decode(msgspec.json.encode(me), type=Character).journal == me.journal
    actor.report(Ate(foods[11]))
    assert "taster" in me.goals and "taster" not in me.journal.tallies
    me.mode = "creative"
    actor.report(Slew("taotie"))
    actor.report(Placed("stove"))
    assert not {"taotie", "stove"} & me.goals


def test_asking_the_way_marks_the_nearest_such_land():
    seat = open_world()
    seat.send(AskTheWay("log"), AskTheWay("glacier"), AskTheWay("blossom"), AskTheWay("blossom"))
    me = seat.actor.character
    assert not me.markers  # the world goes on while it is looked for
    seat.realm.system(Directions).update(wait=True)
    (marker,) = me.markers
    assert seat.realm.terrain.biome_at(marker.x, marker.y, 127) == "blossom"
    assert (me.followed, me.journal.pinned) == (marker.id, "blossom")
    seat.close()


def test_a_packs_goals_need_no_chapter_and_may_join_one(tmp_path):
    (folder := tmp_path / "packs" / "mine" / "goals").mkdir(parents=True)
    plain = 'title = "甲", hint = "乙", icon = "log", have = "log"'
    lines = f'old = {{ {plain} }}\nnew = {{ {plain}, chapter = "home", after = ["chest"] }}'
    (folder / "goals.toml").write_text(lines, "utf-8")
    found = Outlook(goals_of(load_content(tmp_path), "classic"), set(), Journal())
    assert found.chapter("other") == ["old"] and found.standing("new") == "later"


def test_no_two_goals_overlap_on_a_page():
    pages = [{"a": ["b"], "b": ["a"]}, {str(n): [] for n in range(30)}]
    for land, chapter in itertools.product(("classic", "continents"), content().tables.chapters):
        book = outlook(land=land)
        pages.append({key: book.goals[key].after for key in book.chapter(chapter)})
    for parents in pages:
        places = lay_out(parents)
        assert places.keys() == parents.keys()
        assert all(0 <= column <= COLUMNS - 1 for column, _ in places.values())
        for (x, row), (other_x, other_row) in itertools.combinations(places.values(), 2):
            assert row != other_row or abs(x - other_x) > 0.999


@pytest.mark.parametrize(
    ("query", "first"),
    [
        *(("gzt", "workbench"), ("gongzuotai", "workbench"), ("tiegao", "iron_pick")),
        *(("铁gao", "iron_pick"), ("huo guo", "hotpot"), ("RS", "ginseng"), ("bow", "bow")),
        *(("箱子", "chest"), ("futou", "wooden_axe"), ("活塞", "piston"), ("lu", "furnace")),
        ("fanchuan", "junk"),
    ],
)
def test_the_book_finds_by_pinyin_and_initials(query, first):
    assert catalogue(content()).search(query)[0] == first


def test_the_book_finds_shelves_and_stations_and_knows_what_is_to_hand():
    book = catalogue(content())
    assert book.search("食物")[0] == book.search("", "food")[0]
    assert set(book.made_at("stove")) < set(book.search("灶台"))
    assert "fried_rice" in book.made_at("stove")
    for stock, planks in (({}, "planks"), ({"peach_log": 1}, "peach_planks")):
        assert book.handiest("group:planks", stock) == planks


def test_the_book_knows_everyday_words_and_who_eats_what():
    book, items = catalogue(content()), content().items
    for meant in " ".join(EVERYDAY.values()).split():
        assert any(i.name.endswith(meant) or meant[6:] in i.groups for i in items.values()), meant
    assert book.search("木头")[0] == "log" and book.search("kuijia")[0] in items.members(
        "group:armour"
    )
    assert {*book.search("船")[:2]} == {"junk", "raft"} and "raw_fish" in book.search("猫")


def test_the_journal_finds_goals_by_title_pinyin_and_hint():
    goals = outlook().goals
    assert find_goals(goals, "yjfx") == ["flying_sword"] == find_goals(goals, "御剑 飞行")
    assert {"cart", "horse"} <= {*find_goals(goals, "铁轨"), *find_goals(goals, "草原")}
    assert find_goals(goals, "zzzzzz") == []


def test_each_shelf_is_one_run_of_the_book():
    book = catalogue(content())
    order = book.search("")
    assert order[: len(BASICS)] == list(BASICS)
    assert [shelf for shelf, _ in itertools.groupby(order, book.section)] == list(SHELVES)[1:]
    assert "sight_pill" in book.search("夜视", "medicine") and not book.search("'?")


def test_the_book_tells_where_things_are_in_this_land_and_what_for():
    new, old = (whereabouts(content(), land) for land in ("continents", "classic"))
    assert "青松岭" in new.found("ginseng")[0] and "龙宫" in new.found("prawn")[0]
    assert all(word in new.found("jade")[0] for word in ("地下深处", "水晶洞", "铁镐"))
    assert "水晶洞" not in old.found("jade")[0]
    assert "青牛" in new.purposes("wheat")[0] and "可驱动：飞剑" in new.purposes("spark_dust")


def test_the_world_checks_the_reach_of_a_pointing_finger():
    seat = flat_world()
    seat.say("give planks 2")
    seat.actor.motion.heading = seat.actor.motion.pitch = 0
    x, y, z = seat.actor.body.cell
    fill(seat, (x - 8, y, z + 1), (x - 8, y, z + 1), "stone")
    fill(seat, (x + 3, y, z + 1), (x + 3, y, z + 1), "stone")
    seat.send(PointAt((90, 0)), UseHeld(), PointAt((-90, 0)), UseHeld(), PointAt(), UseHeld())
    land = seat.realm.land
    assert (land.get(x - 7, y, z + 1).id, land.get(x + 2, y, z + 1).id) == ("air", "planks")
    assert seat.actor.character.held.stack.count == 1
