"""Text fields and the on-screen keyboard, in the running program."""

import sys

from game.engine.ui.keyboard.panel import SIGNS


def controls(state):
    return {control["name"]: control["rect"] for control in state["controls"]}


def press(*buttons):
    return [line for each in buttons for line in (f"pad {each} 1", "wait 0.05", f"pad {each} 0")]


def test_writing_by_touch_alone(bench):
    spelling, written, held, cut, pasted, asking, answered = bench.run("platform_touch.txt")
    assert "nihao" in spelling["texts"]
    assert spelling["game"]["area"] == ""
    assert written["game"]["area"] == "你好，Ok7😀\n"
    assert held["game"]["selection"] == "你好"
    assert cut["game"]["area"] == "Ok7😀\n"
    assert "key.q" not in controls(cut)
    assert pasted["game"]["line"] == "你好，"
    _, top, _, height = controls(pasted)["line"]
    assert top + height <= controls(pasted)["key.paste"][1]
    assert {"confirm", "close", "text", "key.q"} <= controls(asking).keys()
    assert all(min(rect[2:]) >= 44 for rect in controls(asking).values())
    assert answered["game"]["answer"] == "我"
    assert not any(name.startswith("key.") for name in controls(answered))


def test_writing_with_keyboard_and_mouse(bench):
    selected, moved, undone, clicked, spelt = bench.run("platform_keys.txt")
    assert selected["game"]["selection"] == "first"
    assert "key.q" not in controls(selected)
    assert moved["game"]["area"] == " line\n第二行first"
    assert any("无法使用系统剪贴板" in text for text in moved["texts"]) == (sys.platform == "linux")
    assert undone["game"]["area"] == "first line\n第二行"
    assert clicked["game"]["selection"] == "line"
    assert spelt["game"]["area"] == "first 中国。\n第二行"


def test_writing_with_a_gamepad(bench):
    bench.do("tap ask", *press("face_a"), "wait 0.3")
    # The ring starts on g.
    state = bench.do(*press("dpad_right", "face_a"))
    assert "和" in state["texts"]
    first = next(each["text"] for each in state["controls"] if each["name"] == "key.word.1")
    assert bench.game(*press("face_y", "start"))["answer"] == first


def test_the_caret_stays_above_the_keyboard_in_a_long_text(bench):
    bench.touch("area")
    bench.do("type " + "很长的一段话，" * 2857)
    for size in ("1280 720", "844 390", "480 854", "800 480", "1080 1920"):
        state = bench.do(f"resize {size}", "wait 0.1", "type 尾", "wait 0.1")
        assert 0 < state["game"]["caret"][1] < controls(state)["key.paste"][1]
        assert min(min(r[2:]) for n, r in controls(state).items() if n.startswith("key.")) >= 44
    before = bench.game()
    after = bench.drag((500, 600), (500, 1000))["game"]
    assert after["caret"][1] > before["caret"][1] + 300
    assert (after["area"], after["selection"]) == (before["area"], "")


def test_the_fonts_have_every_sign_on_the_keyboard(bench):
    signs = "".join(row for rows in SIGNS.values() for row in rows)
    assert bench.game("tap area", f"type {signs}")["area"] == signs


def test_a_finger_on_its_way_to_a_button_finds_it_still_there(bench):
    bench.touch("ask")
    bench.do("type 名字")
    x, y = bench.center("confirm")
    lines = (f"touch 1 down {x} {y}", "wait 0.3", f"touch 1 move {x + 2} {y}")
    assert bench.game(*lines, f"touch 1 up {x + 2} {y}")["answer"] == "名字"
