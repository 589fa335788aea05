"""The keyboard on the device, swipes, imports, wallpapers and exports, as they are played."""

import numpy as np
import pytest
from PIL import Image

from game.engine.jobs import Progress
from game.pod.rules.notes import TextNote, export_notes
from tests.pod.test_pictures import HEIC
from tests.pod.test_play import taps
from tests.targets import View


def rects(state):
    return {each["name"]: each["rect"] for each in state["controls"]}


def keys(letters):
    return taps(*(f"key.{letter}" for letter in letters))


def swipe(player, name, by):
    x, y = player.center(name)
    return player.drag((x - by / 2.5, y), (x + by * 0.6, y))


def screenshot(player, path):
    player.do(f"shot {path}")
    return np.asarray(Image.open(path))


def test_by_touch(launch):
    player = launch("--play", "pod")
    spelt, swiped, deleted, exported, framed, browsed, words = player.run("pod_habits_touch.txt")
    assert spelt["game"]["note"] == "扫码李小禾"
    assert next(c["text"] for c in spelt["controls"] if c["name"] == "key.word.1") == "李小禾"
    assert (swiped["screen"], deleted["game"]["notes"]) == ("pod.notes", 1)
    assert exported["game"]["notes"] == 2
    text = "扫码李小禾李小禾"
    assert (player.data_dir / f"方寸-{text}.txt").read_text("utf-8") == text
    files = sorted(file.name for file in (player.data_dir / "方寸-备忘录").iterdir())
    assert files == [f"001 {text}.txt", "002 欢迎使用备忘录.txt"]
    x, y, zoom = map(float, framed["game"]["wallpaper"].removeprefix("photo:lake@").split(","))
    assert max(x, y) < 0.5 < 1 < zoom
    assert browsed["game"]["address"] == "kitchen.fc"
    assert len(browsed["game"]["bookmarks"]) == 1
    assert {"扫码", "李小禾"} <= set(words["game"]["words"]) and "菜谱" not in words["game"][
        "words"
    ]
    player.quit()

    player = launch("--play", "pod")
    player.do("key enter", "wait 0.5", "tap notes")
    player.touch("new")
    assert player.do(*keys("lxh"), "tap key.space")["game"]["note"] == "李小禾"
    player.do(*keys("lxh"))
    controls = player.touch("key.word.1", 0.7)["controls"]
    assert "李小禾" not in [each["text"] for each in controls if "word" in each["name"]]


def test_by_keyboard_and_mouse(launch):
    player = launch("--play", "pod")
    typed, deleted, restored, framed, found = player.run("pod_habits_keys.txt")
    assert typed["game"]["note"] == "网课"
    assert (deleted["game"]["notes"], restored["game"]["notes"]) == (1, 2)
    assert len(list((player.data_dir / "方寸-备忘录").iterdir())) == 2
    assert framed["game"]["wallpaper"].endswith(",0.500,1.500")
    assert "link.daily.fc" in rects(found)


def test_the_keyboard_is_on_the_screen_a_finger_wide_and_clear_of_the_home_key(pod):
    player = pod()
    player.do("tap browser")
    player.touch("address")
    views = (View(1280, 720), View(844, 390), View(480, 854), View(844, 844), View(1688, 780, 2))
    for view in (*views, View(1920, 1080)):
        found = rects(player.do(*view.lines, "wait 0.3"))
        left, top = found["key.q"][0], found["key.paste"][1]
        right = found["key.p"][0] + found["key.p"][2]
        assert abs(left + right - view.width) <= 2, view
        assert abs(right - (found["go"][0] + found["go"][2])) <= 1, view  # the screen's own edge
        assert found["address"][1] + found["address"][3] <= top, view
        sizes = [min(rect[2:]) for name, rect in found.items() if name.startswith(("key.", "home"))]
        assert len(sizes) > 40 and min(sizes) >= 44 * view.density, view
        assert "home" in found, view
    player.do(*views[0].lines, "wait 0.3")
    state = player.touch("home")
    assert state["screen"] == "pod.home"
    assert rects(state)["home"][1] > 600  # the device has gone back


def test_a_resize_leaves_the_field_and_every_key_in_view_and_home_loses_no_letters(pod):
    player = pod()
    player.do("tap notes")
    player.touch("new")
    player.do(*keys("q"), "tap key.space")
    for size in ("844 390", "770 480"):
        state = player.do(f"resize {size}", "wait 0.3", *keys("n"), "tap key.words.more")
        assert sum(name.startswith("key.word.") for name in rects(state)) > 20
        found = rects(player.do("tap key.letters"))
        assert min(min(rect[2:]) for name, rect in found.items() if name != "leave") >= 44, size
    assert player.do("tap home", "tap notes")["game"]["note"].endswith("nn")
    found = rects(player.do(*taps("home", "browser", "address")))
    assert found["address"][3] > 80 and {"go", "key.q", "home"} <= found.keys()


def test_a_short_drag_is_no_tap_and_a_run_of_deletions_comes_back(pod):
    player = pod()
    player.do("tap settings")
    assert swipe(player, "wallpaper", -25)["screen"] == "pod.settings"
    player.do(*taps("home", "clock", "tab.alarms", "add", "save", "add", "save"))
    for _ in range(2):
        swipe(player, "alarm.1", -150)
        state = player.do("tap alarm.1.delete")
    assert state["game"]["alarms"] == []
    assert len(player.do("tap undo", "tap undo")["game"]["alarms"]) == 2


def test_a_label_on_a_striped_wallpaper_gets_a_plate(pod, tmp_path):
    stripes = np.tile(np.repeat(np.uint8([0, 255]), 20), (460, 7))  # too small, and used anyway
    (tmp_path / "相册").mkdir()
    Image.fromarray(stripes).save(tmp_path / "相册" / "zebra.bmp")
    player = pod()
    player.do(
        f"drop {tmp_path / '相册'}", "wait 0.5", *taps("photo.shot-1", "wallpaper", "confirm")
    )
    x, y, width, height = rects(player.do("tap use.both", "tap home", "wait 4"))["store"]
    pixels = screenshot(player, tmp_path / "home.png")[:, x + 16 : x + width - 16]
    assert np.ptp(pixels[y + height + 40]) > 240
    assert np.ptp(pixels[y + height - 21]) < 100  # just above the name


def test_the_whole_device_is_not_offered_where_it_would_be_too_small(pod):
    found = rects(pod("--set", "pod.view=device", size="844x390").do())
    assert "view" not in found
    assert min(min(rect[2:]) for rect in found.values()) >= 44


def test_a_key_pops_up_and_a_finger_can_slide_to_the_next(pod, tmp_path):
    player = pod()
    player.do("tap notes")
    player.touch("new")
    player.do("tap key.language")
    (x, y), (to_x, _), (_, above) = map(player.center, ("key.g", "key.h", "key.t"))
    before = screenshot(player, tmp_path / "before.png")
    player.do(f"touch 1 down {x} {y}", "wait 0.1")
    area = np.s_[round(above) - 15 : round(above) + 15, round(x) - 20 : round(x) + 20]
    assert (screenshot(player, tmp_path / "during.png")[area] != before[area]).mean() > 0.2
    assert player.do(f"touch 1 move {to_x} {y}", f"touch 1 up {to_x} {y}")["game"]["note"] == "h"
    assert player.drag("key.g", (x, 200))["game"]["note"] == "h"


def test_a_swipe_either_way_is_never_a_tap_and_every_deletion_comes_back(pod):
    player = pod()
    player.do("tap notes")
    for by in (-300, 220):
        state = swipe(player, "note.1", by)
        assert (state["screen"], "note.1.delete" in rects(state)) == ("pod.notes", True)
        state = player.touch((600, rects(state)["note.1.delete"][1] + 30))
        assert (state["screen"], "note.1.delete" in rects(state)) == ("pod.notes", False)
    assert player.do(*taps("note.1", "delete", "undo"))["game"]["notes"] == 1
    player.do(*taps("note.1", "delete", "bin"))
    for opening, row in (
        ((), "note.1"),
        (("home", "clock", "tab.alarms", "add", "save"), "alarm.1"),
        (("home", "messages"), "chat.mother"),
    ):
        before = player.do(*taps(*opening))["texts"]
        swipe(player, row, -150)
        assert player.do(f"tap {row}.delete")["texts"] != before
        assert player.do("tap undo")["texts"] == before
    player.do("tap home", "tap settings")
    assert swipe(player, "wallpaper", -250)["screen"] == "pod.settings"


def test_a_folder_of_photos_is_imported_once_and_a_bad_file_named(pod, tmp_path):
    folder = tmp_path / "相册"
    folder.mkdir()
    for number, kind in enumerate(("jpg", "png", "webp")):
        Image.new("RGB", (40, 30), (80 * number, 0, 0)).save(folder / f"图{number}.{kind}")
    (folder / "IMG_1.HEIC").write_bytes(HEIC)
    (folder / "坏的.heic").write_bytes(HEIC[:200])
    player = pod()
    state = player.do("tap photos", f"drop {folder}", "wait 0.3")
    assert len(state["game"]["photos"]) == 4
    assert "已导入 4 张照片" in state["texts"]
    assert any(text.startswith("坏的.heic：这张图片已损坏") for text in state["texts"])
    (folder / "坏的.heic").unlink()
    files = "|".join(map(str, folder.iterdir()))
    state = player.do("tap close", "tap home", f"drop {files}", "wait 0.5")
    assert (state["screen"], len(state["game"]["photos"])) == ("pod.photos", 4)
    assert "已导入 0 张照片，4 张原来就有" in state["texts"]
    player.touch("photo.shot-2", 0.6)
    assert "shot-2" not in player.do("tap 删除")["game"]["photos"]
    assert player.do("tap undo")["game"]["photos"] == state["game"]["photos"]


def test_a_wallpaper_shows_the_chosen_part_and_white_stays_white(pod, tmp_path):
    picture = Image.new("RGB", (2000, 920), "black")
    picture.paste("white", (0, 0, 700, 920))
    picture.save(tmp_path / "wide.png")
    player = pod()
    player.do(f"drop {tmp_path / 'wide.png'}", "wait 0.5", "tap photo.shot-1", "tap wallpaper")
    for _ in range(2):
        player.drag((520, 350), (790, 350))
    state = player.do("tap 两处都用", "tap home", "wait 4")
    pixels, (x, y, width, height) = screenshot(player, tmp_path / "home.png"), rects(state)["notes"]
    assert pixels[320:520, 490:790].min() >= 253
    assert pixels[y + height - 20 : y + height, x : x + width].min() < 40  # the label is dark
    state = player.do("tap photos", "tap wallpaper")
    assert state["game"]["wallpaper"] == "photo:shot-1@0.130,0.500,1.000"


@pytest.mark.parametrize("title", ["../../up", "CON", "a/b\\c:*?", "\x01", "😀", "长" * 500])
def test_a_title_is_never_a_path_and_nothing_is_overwritten(tmp_path, title):
    notes = [TextNote(number, f"{title}\n第 {number} 条", 1e9) for number in (1, 2)]
    folders = {export_notes(notes, tmp_path, Progress()) for _ in range(2)}
    assert folders == set(tmp_path.iterdir())
    for folder in folders:
        assert [file.read_text("utf-8") for file in sorted(folder.iterdir())] == [
            note.text for note in notes
        ]


def test_unfinished_pinyin_stays_in_a_field_and_a_dialog_clears_the_keys(pod):
    player = pod(size="844x390")
    player.do(*taps("music", "tab.playlists"))
    before = rects(player.do("tap new_playlist"))["confirm"]
    player.touch("text")
    found = rects(player.do("wait 0.3", "tap key.select_all", *keys("ni")))
    for name in ("text", "confirm", "close"):
        _, y, _, height = found[name]
        assert height >= 44 and 0 <= y <= found["key.word.1"][1] - height, name
    assert "ni" in player.touch("confirm")["texts"]
    player.do("wait 0.5", "tap back")
    player.touch("new_playlist")
    assert rects(player.do("wait 0.3", "tap key.hide", "wait 0.3"))["confirm"] == before

    player.do(*taps("close", "home", "notes"))
    player.do("resize 1280 720", "wait 0.3")
    player.touch("search")
    player.do(*keys("zz"))
    assert player.touch("note.1")["game"]["note"]  # the row did not go from under the finger
    assert "zz" in player.do("wait 0.5", "tap back")["texts"]


def test_one_photo_is_skipped_as_several_are_if_the_album_has_it(pod, tmp_path):
    Image.new("RGB", (40, 30), "red").save(tmp_path / "red.png")
    state = pod().do("tap photos", *[f"drop {tmp_path / 'red.png'}", "wait 0.3"] * 2)
    assert len(state["game"]["photos"]) == 1
    assert "这张照片已经在相册里了" in state["texts"]


def test_an_alarm_rings_in_a_run_that_never_opens_the_device(pod, launch):
    player = pod()
    player.do(*taps("clock", "tab.alarms", "add", "save"))
    player.quit()
    player = launch()
    assert "⏰ 复古触屏：闹钟" in player.do("date 2030-01-08T00:29:01", "wait 0.2")["texts"]
