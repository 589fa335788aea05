"""What a rider is shown: speed, breath or fuel, the wind, and for a while how to steer."""

from game.engine.geometry import Rect
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.display import Live
from game.sandbox.client.client import Client
from game.sandbox.client.ui.icons import ICON, sign
from game.sandbox.client.ui.legends import key_name
from game.sandbox.common.riding.boats import sail_power
from game.sandbox.common.riding.ride import Ride, turn_between
from models_procedural.color import BLACK, WHITE, fade, rgb

HINT_SECONDS = 9
WIDTH = 150
HINTS = {
    "still": "{sneak} 起身",
    "passenger": "朋友掌舵，你坐着就好　{sneak} 下来",
    "pole": "{forward} 撑篙　{turn} 转向　{inventory} 货篓　{sneak} 下船",
    "sail": "{forward} 升帆　{back} 落帆　{turn} 掌舵　{inventory} 货舱　{sneak} 下船",
    "rail": "{forward} 朝看着的方向走　{back} 刹车　{sneak} 下车",
    "hoof": "{sprint} 飞奔　{jump} 跳跃　{sneak} 下来",
    "bare": "没有鞍，只能慢慢走　{sneak} 下来",
    "wild": "坐稳了，骑得越久它越信你",
    "sword": "{forward} 看哪飞哪　{sprint} 全速　{back} 减速　{sneak} 收剑",
    "cloud": "{jump} 上升　{sneak} 下降，落地再按就下来",
}
KEYS = ("forward", "back", "left", "right", "jump", "sneak", "sprint", "inventory")
THUMBS = ("前推", "后拉", "摇杆左", "摇杆右", "跳跃键", "潜行键", "推出圈外", "背包键")
WINDS = ("顺风", "顺风", "侧风", "抢风", "顶风")
FULL, LOW = rgb("#7fd0a0"), rgb("#e0783c")


class RideGauge(Live):
    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client

    def _hint(self, ride: Ride) -> str:
        labels = THUMBS if self.desktop.input.finger else (key_name(self, key) for key in KEYS)
        names = dict(zip(KEYS, labels, strict=True))
        way = ride.kind.travel if ride.state.tack == "saddled" else ride.state.tack
        hint = HINTS["passenger" if self._client.motion.seat else way]
        left, right = names["left"], names["right"]
        one_stick = len(left) > 1 and left[:-1] == right[:-1]
        return hint.format(turn=left + right[-1] if one_stick else f"{left}/{right}", **names)

    def showing(self) -> tuple[str, str, str, int | None, bool, int | None] | None:
        """The hint, what the bar means, the speed, the bar, whether it is spent, and the wind."""
        if not (ride := self._client.motion.ride):
            return None
        state, travel = ride.state, ride.kind.travel
        hint = self._hint(ride) if self._client.seconds_aboard < HINT_SECONDS else ""
        speed = "" if travel == "still" else f"{abs(state.speed):.0f} 格/秒"
        if travel == "sail":
            off = turn_between(state.heading, state.wind[0])
            wind = round(turn_between(state.wind[0], self._client.motion.heading) / 5) * 5
            slow = sail_power(state.heading, state.wind) < 0.4
            return hint, WINDS[round(abs(off) / 45)], speed, round(40 * state.effort), slow, wind
        if travel == "hoof" or ride.kind.flies:
            meaning = "信任" if state.tack == "wild" else "灵力" if ride.kind.flies else "耐力"
            return hint, meaning, speed, round(40 * state.energy), state.spent, None
        return hint, ride.kind.name, speed, None, False, None

    def paint(self, pen: Canvas) -> None:
        if not (shown := self.showing()):
            return
        hint, meaning, speed, bar, spent, wind = shown
        if hint:
            pen.box(Rect.around(0, 26, pen.text_width(hint) + 10, 16), self.theme.glass)
            pen.text(hint, 0, 26, WHITE, align=CENTER)
        if not speed:
            return
        area = Rect(-WIDTH / 2, 0, WIDTH, 16)
        pen.box(area, self.theme.glass)
        pen.text(meaning, area.x + 5, 8, self.theme.accent)
        pen.text(speed, area.right - 5, 8, WHITE, align=RIGHT)
        if bar is not None:
            well = Rect(area.x + 36, 5, 52, 6)
            pen.box(well, fade(BLACK, 0.5))
            pen.box(well._replace(w=well.w * bar / 40), LOW if spent else FULL)
        if wind is not None:
            pen.circle((area.x - 12, 8), 10, self.theme.glass)
            arrow = Rect.around(area.x - 12, 8, ICON, ICON)
            pen.image(sign("mark_player #8fd8f0"), arrow, angle=wind)
