import datetime

from game.engine.content import load_config
from game.handheld import picture
from game.handheld.rules import records
from game.handheld.rules.records import Records, Result, Rewards
from game.tetromino import plain
from game.tetromino.ruleset import RuleSet
from models_procedural.handheld import segments
from models_procedural.handheld.cover import icon

RULES = load_config("handheld/rules.toml", RuleSet)
REWARDS = load_config("handheld/rewards.toml", Rewards)


def test_the_leaderboard_is_the_last_ten_by_score_and_the_best_is_kept_apart():
    kept = Records(best=900)
    for score in (900, *range(10)):
        records.count_game(kept, Result(score, 0, 1, datetime.date(2030, 1, 1)))
    assert [game.score for game in records.leaderboard(kept)] == list(range(9, -1, -1))
    assert kept.best == 900


def won_prizes(kept):
    return [each.title for each in records.prizes(kept, REWARDS) if each.earned]


def test_only_earned_levels_count():
    kept, play = Records(), plain.new_game(RULES, 1, first_level=15)
    play.boost, play.lines = 9, 89
    records.count_clear(kept, play, RULES, 1, 100)
    assert "成就「等级达人」" not in won_prizes(kept)
    play.lines = 90
    records.count_clear(kept, play, RULES, 1, 100)
    assert {"成就「等级达人」", "皮肤「墨绿」"} <= set(won_prizes(kept))


def test_score_and_time_achievements():
    kept, play = Records(), plain.new_game(RULES, 1)
    play.score = 100_000
    records.count_clear(kept, play, RULES, 4, 1000)
    records.count_time(kept, 36_000)
    won = [each.title for each in records.achievements(kept, REWARDS) if each.earned]
    assert won == ["四连消大师", "高分玩家", "怀旧达人"]


def test_shells_unlock_by_total_score():
    for shell, total in (("red", 50_000), ("blue", 150_000), ("black", 300_000)):
        assert records.worn(Records(total=total - 1), REWARDS, "shell", shell).name == "经典黄"
        assert records.worn(Records(total=total), REWARDS, "shell", shell).total == total


def test_digits_light_their_segments():
    driven = picture.levels(picture.Picture(picture.EMBLEM, readouts=(("level", "17"),)))
    first = segments.STARTS["level"]
    assert driven[first : first + 14].tolist() == [0, 1, 1, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0]


def test_the_boot_spiral_and_the_curtain_cover_the_well():
    blank = picture.Picture(picture.EMBLEM)
    assert picture.levels(picture.booting(blank, 0.5))[:200].all()
    assert picture.levels(picture.curtained(blank, 0.5))[:200].all()
    assert not picture.levels(picture.curtained(blank, 1))[:200].any()


def test_the_icon_is_a_yellow_device():
    image = icon()
    assert image.size == (256, 256)
    assert image.getpixel((140, 230)) == (245, 194, 27, 255)
