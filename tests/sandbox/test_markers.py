from game.sandbox.common.markers import MOST_MARKERS, NOTHING
from game.sandbox.protocol.commands import AddMarker, EditMarker, FollowMarker, RemoveMarker
from game.sandbox.storage.character import SavedActor
from game.sandbox.world.features.markers import add_marker
from tests.sandbox.worlds import flat_world, notices, run


def test_markers_are_added_edited_saved_and_removed():
    seat = flat_world()
    seat.send(
        AddMarker(5, 6, " 矿{0}\n洞 "), AddMarker(7, 8, "", 2, True), EditMarker(2, "渡口", 4)
    )
    seat.send(FollowMarker(99), RemoveMarker(99))
    seat.world.save()
    me = seat.world.store.load("actor/host", SavedActor).character
    assert [(each.name, each.color) for each in me.markers] == [("矿{0}洞", 0), ("渡口", 4)]
    assert me.followed == 2
    seat.send(RemoveMarker(2))
    assert (len(seat.actor.character.markers), seat.actor.character.followed) == (1, NOTHING)


def test_a_rule_marks_a_place_once_and_following_ends_on_arrival():
    seat = flat_world()
    for _ in range(2):
        add_marker(seat.realm, seat.actor, 0, 16, "vehicle_left", "raft")
    assert (len(seat.actor.character.markers), seat.actor.character.followed) == (1, 1)
    run(seat, 3.5, forward=1)
    assert (seat.actor.character.followed, notices(seat)[-1]) == (NOTHING, "到了")


def test_a_full_map_refuses_another():
    seat = flat_world()
    seat.send(*(AddMarker(x, 0) for x in range(MOST_MARKERS + 1)))
    assert len(seat.actor.character.markers) == MOST_MARKERS
    assert str(MOST_MARKERS) in notices(seat)[-1]
