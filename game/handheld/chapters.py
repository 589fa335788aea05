"""What the manual holds: the settings, and the leaderboard with the achievements."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from game.engine.achievements import Achievement
from game.engine.geometry import Rect
from game.engine.services import Services
from game.engine.ui.canvas import CENTER, LEFT, RIGHT, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.dialogs.dialog import confirm
from game.engine.ui.dialogs.keys_page import KeysPage
from game.engine.ui.dialogs.settings_page import setting_row
from game.engine.ui.layout import Grid
from game.engine.ui.theme import Look, Tone
from game.engine.ui.widget import Widget
from game.handheld.manual import Chapter, Manual
from game.handheld.rules.records import (
    RECENT_GAMES,
    Skin,
    achievements,
    is_unlocked,
    leaderboard,
)
from game.handheld.saved import SavedState
from models_procedural.color import CLEAR, fade, rgb

GESTURE_HELP = (
    "点击模式：点方块区的左、右三分之一移动，中间旋转，按住底部加速下落。\n"
    "滑动模式：横滑移动，下滑下落，上滑提速，点按旋转。"
)
TABLE = ((0.0, LEFT), (0.36, RIGHT), (0.52, RIGHT), (0.67, RIGHT), (1.0, RIGHT))


class _Book(Manual):
    def __init__(self, title: str, name: str, saved: SavedState, pages: dict[str, Chapter]) -> None:
        self._saved = saved
        super().__init__(title, name, pages)

    def _eraser(self, text: str, loss: str, erase: Callable[[], object], name: str) -> Button:
        def go_ahead() -> None:
            erase()
            self._saved.save()
            self.turn_to(self.chapter)

        return Button(text, lambda: confirm(self, f"{text}？", loss, text[:2], go_ahead), name=name)


class RecordsBook(_Book):
    def __init__(self, saved: SavedState) -> None:
        super().__init__(
            "排行与成就", "records", saved, {"排行榜": self._games, "成就": self._feats}
        )

    def _games(self) -> Iterable[Widget]:
        records = self._saved.records
        yield Label(f"最高分 {records.best}　累计 {records.total}", align=CENTER)
        rows = [("名次", "分数", "行数", "等级", "日期")] + [
            (str(rank), str(game.score), str(game.lines), str(game.level), game.date.isoformat())
            for rank, game in enumerate(leaderboard(records), 1)
        ]
        rows += [(str(rank), "", "", "", "") for rank in range(len(rows), RECENT_GAMES + 1)]
        yield Drawing(partial(self._paint_table, rows)).sized(height=38 * len(rows))
        if not records.recent:
            yield Label("还没有记录。最近 10 局会按分数排在这里。", muted=True, size=17)
            return
        loss = "最近 10 局的记录会被删除，最高分保留。"
        yield self._eraser("清空排行榜", loss, self._saved.erase_leaderboard, "erase.leaderboard")

    def _paint_table(self, rows: Sequence[Sequence[str]], pen: Canvas, area: Rect) -> None:
        for number, row in enumerate(rows):
            band = Rect(0, 38 * number, area.w, 38)
            if number % 2 == 0:
                pen.box(band, fade(self.theme.accent, 0.09 if number else 1))
            ink = self.theme.ink if number else self.theme.on_accent
            for text, (share, align) in zip(row, TABLE, strict=True):
                pen.text(text, 10 + share * (area.w - 20), band.y + 19, ink, size=18, align=align)

    def _feats(self) -> Iterable[Widget]:
        for achievement in achievements(self._saved.records, self._saved.rewards):
            yield Drawing(partial(self._paint_feat, achievement)).sized(height=98)

    def _paint_feat(self, achievement: Achievement, pen: Canvas, area: Rect) -> None:
        theme, won = self.theme, achievement.earned
        reached = min(achievement.goal, achievement.reached)
        ink = theme.accent if won else theme.ink
        pen.box(area._replace(y=area.h - 1, h=1), theme.sunken)
        pen.text(achievement.title, 16, 25, ink, size=22)
        pen.text(achievement.how, 16, 54, fade(ink, 0.8), size=16)
        if won:  # stamped
            seal = Rect.around(area.w - 62, 34, 92, 42)
            pen.box(seal, CLEAR, radius=6, border=3, border_color=fade(ink, 0.85), angle=-7)
            pen.text("已达成", *seal.center, ink, size=21, align=CENTER)
        else:
            tally = f"{int(reached * 10) / 10:g} / {achievement.goal}"
            pen.text(tally, area.w - 16, 25, ink, size=17, align=RIGHT)
        pitch = (area.w - 30) / 20
        for step in range(20):
            lit = step + 1 <= 20 * reached / achievement.goal
            pen.box(Rect(16 + step * pitch, 74, pitch - 3, 10), fade(ink, 1 if lit else 0.14))


class _Swatch(Button):
    def __init__(self, skin: Skin, need: str, command: Callable[[], object], name: str) -> None:
        super().__init__(skin.name, command, name=name)
        self.skin, self._need = skin, need
        self.enabled = not need
        self.sized(height=60)

    def paint(self, pen: Canvas) -> None:
        theme, area, worn = self.theme, self.bounds, self.tone is Tone.PRIMARY
        theme.draw_button(pen, area, self.tone, self.look)
        if self.ringed:
            theme.draw_focus(pen, area)
        ink = theme.button_ink(self.tone, self.look)
        y = area.h / 2
        pen.box(
            Rect(10, y - 15, 30, 30), rgb(self.skin.color), radius=4, border=2, border_color=ink
        )
        note = "使用中" if worn else self._need
        pen.text(self.text, 48, y - 11 if note else y, ink, size=18)
        pen.text(note, 48, y + 12, theme.muted if self.look is Look.DISABLED else ink, size=15)


class SettingsBook(_Book):
    def __init__(self, services: Services, saved: SavedState) -> None:
        self._settings = services.settings
        self._swatches: dict[str, list[_Swatch]] = {}
        pages: dict[str, Chapter] = {
            "声音": self._sound,
            "操作": self._handling,
            "按键": partial(self._keys, services),
            "皮肤": self._skins,
            "数据": self._data,
        }
        super().__init__("设置", "settings", saved, pages)

    def _setting_rows(self, *keys: str) -> list[Widget]:
        return [setting_row(self._settings, key) for key in keys]

    def _sound(self) -> Iterable[Widget]:
        keys = ("handheld.sound", "audio.master", "audio.effects", "audio.music", "handheld.song")
        yield from self._setting_rows(*keys)
        yield Label("说明书翻开时会一直播放所选的曲目，可以边听边调。", muted=True, size=16)

    def _handling(self) -> Iterable[Widget]:
        yield from self._setting_rows("handheld.gestures")
        yield Label(GESTURE_HELP, muted=True, size=16)
        yield from self._setting_rows("handheld.repeat")
        yield Label("即灵敏度：按住左右键时，间隔越短移动越快。", muted=True, size=16)
        yield from self._setting_rows(
            "handheld.ghost", "handheld.vibration", "display.reduce_motion"
        )

    def _keys(self, services: Services) -> Iterable[Widget]:
        yield (page := KeysPage(services, "handheld"))
        yield Button("恢复默认按键", page.reset, name="reset")

    def _skins(self) -> Iterable[Widget]:
        rewards = self._saved.rewards
        for part, skins in rewards.skins.items():
            yield Label(self._settings.declared[f"handheld.{part}"].label, size=18)
            self._swatches[part] = [
                _Swatch(skin, self._need(skin), partial(self._wear, part, key), f"{part}.{key}")
                for key, skin in skins.items()
            ]
            self._mark_worn(part)
            yield Grid(2, *self._swatches[part])

    def _need(self, skin: Skin) -> str:
        rewards = self._saved.rewards
        if is_unlocked(self._saved.records, rewards, skin):
            return ""
        if skin.achievement:
            return f"需成就 {rewards.achievements[skin.achievement].title}"
        return f"需累计 {skin.total / 10_000:g} 万分"

    def _wear(self, part: str, key: str) -> None:
        self._settings.set(f"handheld.{part}", key)
        self._mark_worn(part)

    def _mark_worn(self, part: str) -> None:
        for swatch in self._swatches[part]:
            swatch.tone = Tone.PRIMARY if swatch.skin is self._saved.skin(part) else Tone.PLAIN
            swatch.repaint()

    def _data(self) -> Iterable[Widget]:
        saved = self._saved
        hours = saved.records.progress.get("hours", 0)
        yield Label(
            f"最高分 {saved.records.best}\n累计得分 {saved.records.total}\n"
            f"累计游玩 {hours:.1f} 小时"
        )
        yield self._eraser(
            "重置最高分", "最高分会归零，排行榜保留。", saved.erase_best, "erase.best"
        )
        loss = "五项成就及其进度会归零，靠成就解锁的方块皮肤会重新上锁。"
        yield self._eraser("重置成就", loss, saved.erase_achievements, "erase.achievements")
        loss = "掌机的存档、排行榜、成就、皮肤和设置都会被删除，无法恢复。其他游戏不受影响。"
        yield self._eraser("清除缓存", loss, saved.erase_all, "erase.all")
        yield Button("诊断", self._diagnose, name="diagnostics")

    def _diagnose(self) -> None:
        from game.engine.diagnostics.page import DiagnosticsDialog

        self.push(DiagnosticsDialog(self.desktop.services))
