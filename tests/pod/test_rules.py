"""The home screen's layout, alarms, notes, conversations and the web."""

from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.content import load_config
from game.engine.errors import PlayerError
from game.pod.rules import notes, web
from game.pod.rules.chats import Chat, Thread
from game.pod.rules.layout import DOCK, AppInfo, Layout
from game.pod.rules.timekeeping import (
    Alarm,
    Stopwatch,
    Timepieces,
    clock_face,
    duration_text,
    to_24_hours,
)

APPS = load_config("pod/apps.toml", dict[str, AppInfo])
PAGES = load_config("pod/web.toml", dict[str, web.WebPage])
MONDAY = datetime(2030, 1, 7)


@given(
    st.lists(
        st.tuples(
            st.sampled_from("mra"),
            st.sampled_from(list(APPS)),
            st.integers(-1, 7),
            st.integers(-1, 22),
        )
    )
)
def test_no_edit_breaks_a_constraint(edits):
    layout = Layout.initial(APPS)
    for kind, app, page, index in edits:
        try:
            if kind == "a":
                layout.add(app)
            elif app in layout.installed:
                layout.move(app, page, index) if kind == "m" else layout.remove(app, APPS)
        except PlayerError:
            assert APPS[app].core or len(layout.grid) == 4
        assert layout.valid(APPS)


def test_a_drop_on_the_dock_swaps():
    layout = Layout.initial(APPS)
    layout.move("clock", DOCK, 0)
    assert (layout.dock[0], layout.grid[1]) == ("clock", "music")


def test_a_new_app_fills_the_first_free_place():
    layout = Layout([[f"app{n}" for n in range(19)], ["clock"]], list("abcd"))
    layout.add("words")
    layout.add("rogue")
    assert (layout.pages[0][-1], layout.pages[1]) == ("words", ["clock", "rogue"])


def test_a_page_holds_twenty_and_an_emptied_one_goes():
    layout = Layout([[f"app{n}" for n in range(20)]], list("abcd"))
    layout.add("camera")
    assert layout.pages[1] == ["camera"]
    layout.move("camera", 0, 3)
    assert (layout.pages[0][3], layout.pages[1]) == ("camera", ["app3"])
    layout.move("app3", 2, 0)
    layout.tidy()
    assert list(map(len, layout.pages)) == [20, 1]


def test_twelve_thirty_am_is_after_midnight():
    assert (to_24_hours(12, False), to_24_hours(12, True)) == (0, 12)
    assert (clock_face(0, 30, True), clock_face(0, 30, False)) == (("上午", "12:30"), ("", "00:30"))


def ring_times(times, days):
    moments = [MONDAY + timedelta(minutes=5 * n, seconds=7) for n in range(days * 288)]
    return [now for now in moments if times.due(now.timestamp() - 300, now, 0)]


def test_alarms_ring_on_their_days_or_once():
    weekly, once = Timepieces([Alarm(0, 30, {0, 5})]), Timepieces([Alarm(23, 59)])
    assert [(now.day, now.hour, now.minute) for now in ring_times(weekly, 8)] == [
        (7, 0, 30),
        (12, 0, 30),
        (14, 0, 30),
    ]
    assert len(ring_times(once, 3)) == 1
    assert not once.alarms[0].enabled


def test_an_alarm_slept_through_stays_silent_and_set():
    times = Timepieces([Alarm(7, 0)])
    assert not times.due(MONDAY.timestamp(), MONDAY + timedelta(hours=9), 0)
    assert times.alarms[0].enabled


def test_a_missed_alarm_is_told_once_even_days_later():
    times, later = Timepieces([Alarm(7, 0, {1})]), MONDAY + timedelta(days=4)
    assert len(times.missed(MONDAY.timestamp(), later, 0)) == 1
    assert not times.missed(later.timestamp(), later + timedelta(days=1), 0)
    assert not times.missed(MONDAY.timestamp(), MONDAY + timedelta(days=1, hours=7, minutes=5), 0)


def test_a_paused_stopwatch_stands_still():
    watch = Stopwatch()
    for moment in (100, 130.25, 500):
        watch.toggle(moment)
    assert duration_text(watch.elapsed(4100), hundredths=True) == "1:00:30.25"


def test_search_ignores_case_and_width_and_the_bin():
    book = [
        notes.TextNote(1, "买 Milk", 1),
        notes.TextNote(2, "ＭＩＬＫ 和面包", 2),
        notes.TextNote(3, "milk", 3, True),
    ]
    assert [note.number for note in notes.search(book, " milk ")] == [2, 1]
    assert [note.number for note in notes.search(book, "面包\u3000Milk")] == [2]


@pytest.mark.parametrize("chat", load_config("pod/chats.toml", dict[str, Chat]).values())
def test_every_ending_can_be_reached(chat):
    found, paths = set(), [()]
    for path in paths:
        thread = Thread().restart(chat)
        for reply in path:
            thread.reply(chat, reply)
            while thread.incoming(chat):
                thread.receive(chat)
        found |= thread.endings
        paths += [(*path, reply) for reply in chat.beats[thread.beat].replies if reply not in path]
    assert found == chat.endings
    assert len(found) >= 4


@pytest.mark.parametrize("typed", ["wiki.fc", " HTTPS://www.Wiki.FC/ ", "ｗｉｋｉ。ｆｃ"])
def test_an_address_is_understood_as_people_type_it(typed):
    assert web.resolve(typed) == "wiki.fc"


def test_links_lead_to_every_page_and_nowhere_else():
    linked = {
        a
        for page in PAGES.values()
        for b in page.blocks
        if b.kind in ("links", "tiles")
        for a in b.items
    }
    assert linked | {web.HOME} == set(PAGES)
    assert len(PAGES) >= 8


def test_a_visit_ends_the_way_forward():
    state = web.BrowserState()
    state.visit("a.fc")
    state.go(-1)
    state.visit("b.fc")
    assert (state.trail, state.history) == ([web.HOME, "b.fc"], ["b.fc", "a.fc"])
