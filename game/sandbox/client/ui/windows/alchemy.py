"""The pill furnace: choose three herbs, tend the fire, and read what has been learnt."""

import math
from functools import partial

from game.engine.geometry import Rect
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label, Live
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.controls.values import Tabs
from game.engine.ui.layout import Column, Grid, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.facts import herb_words, item_facts
from game.sandbox.client.ui.icons import draw_item, sign
from game.sandbox.client.ui.windows.choices import Choice, Face, StationScreen
from game.sandbox.common.crafting import stock
from game.sandbox.common.inventory import Stack, totals
from game.sandbox.content.alchemy import FUEL, FURNACE, HEATS, PARTS, Known, harmony, heat_of
from game.sandbox.protocol.commands import FanFurnace, LightFurnace
from game.sandbox.protocol.views import AlchemyView
from models_procedural.color import BLACK, WHITE, fade, rgb

COOLING = 1.5  # seconds, so that a late stroke of the fan does not light it again
ROLES = ("君", "臣", "引")
ASKED = ("君药：药性定下哪路丹", "臣药：药性与君药相配", "药引：只看五行")
ELEMENTS = {
    "wood": "#8fdc7a",
    "fire": "#ff8a68",
    "earth": "#e8c068",
    "metal": "#e8ecf4",
    "water": "#7fc4f8",
}
BANDS = {"gentle": "#5f9ad8", "steady": "#e8b040", "fierce": "#e8582c"}
HARMONY = {1: "君臣相生，多得一粒", 0: "君臣不生不克", -1: "君臣相克，少得一粒"}
RULE = "五行相生：木→火→土→金→水→木；隔一位相克。臣生君多得一粒，臣克君少得一粒。"


class _Hearth(Live):
    """The furnace over its fire, and the gauge of the heat."""

    def __init__(self, screen: "AlchemyScreen") -> None:
        super().__init__()
        self._screen = screen

    def showing(self) -> object:
        return self._screen.view

    def paint(self, pen: Canvas) -> None:
        screen, area, theme = self._screen, self.bounds, self.theme
        view, content = screen.view, screen.client.content
        theme.draw_well(pen, area)
        x, floor = area.w / 2, area.h - 58
        zoom = max(2, min(6, floor // 26))
        pen.circle(
            (x, floor - 9 * zoom),
            (7 + 5 * view.heat) * zoom,
            rgb("#ff8a34", 0.5 * view.heat),
            blur=24,
        )
        draw_item(pen, content, FURNACE, (x, floor - 12 * zoom), zoom=zoom)
        for tongue in (-2, 2, -1, 1, 0):
            flicker = 1 + 0.18 * math.sin(150 * view.done + 2.1 * tongue)
            side = zoom * (4 + 9 * view.heat) * flicker * (1 - 0.14 * abs(tongue))
            flame = Rect(x + 3 * zoom * tongue - side / 2, floor - 0.8 * side, side, side)
            pen.image(sign("sign_flame #f0702c #ffd04a"), flame)
        bar = Rect(12, area.h - 40, area.w - 24, 18)
        pen.box(bar, BLACK)
        pen.box(
            Rect(
                bar.x + bar.w * HEATS["fierce"][1], bar.y, bar.w * (1 - HEATS["fierce"][1]), bar.h
            ),
            rgb("#801010"),
        )
        for heat, (low, high) in HEATS.items():
            band = Rect(bar.x + bar.w * low, bar.y, bar.w * (high - low) - 1, bar.h)
            pen.box(band, rgb(BANDS[heat], 1 if heat == heat_of(view.heat) else 0.4))
            pen.text(
                content.messages[f"heat_{heat}"], *band.center, WHITE, align=CENTER, shadow=BLACK
            )
        pen.box(
            Rect(bar.x + bar.w * view.heat - 2, bar.y - 5, 4, bar.h + 10),
            WHITE,
            border=1,
            border_color=BLACK,
        )
        pen.box(Rect(bar.x, area.h - 12, bar.w, 4), fade(theme.ink, 0.15))
        pen.box(Rect(bar.x, area.h - 12, bar.w * view.done, 4), theme.accent)


class AlchemyScreen(StationScreen):
    def __init__(self, client: Client, view: AlchemyView) -> None:
        super().__init__("alchemy", client)
        self.view, self._bag = view, client.status.bag
        self._herbs, self._place = ["", "", ""], 0
        self._fresh = False  # the last firing's verdict is still news
        self._cooling = 0.0
        self._shelf, self._hearth = Column(gap=2), _Hearth(self)
        self._scroll = ScrollView(self._shelf)
        self._tabs = Tabs({"herbs": "药材", "book": "丹方"}, "herbs", self._turn)
        self._fire = Button("开炉", self._tend, name="fire", tone=Tone.PRIMARY)
        places = (
            Choice(client, f"place.{n + 1}", partial(self._place_face, n), partial(self._empty, n))
            for n in range(len(ROLES))
        )
        advice = ScrollView(Column(Label(self._advice), padding=3)).growing()
        side = Column(*places, advice, self._fire, gap=2)
        self._hearth.visible = False
        self.frame(
            "丹炉",
            Row(Widget(self._scroll, self._hearth).growing(3), side.growing(2)),
            self._tabs.sized(120),
        )
        self._fill_shelf()
        self.set_focus(next((each for each in self._shelf.walk() if each.focusable), None))

    def _owned(self) -> dict[str, int]:
        """Herbs that are not in the furnace already."""
        client = self.client
        counts = (
            dict.fromkeys(client.content.herbs, 9) if client.status.creative else totals(self._bag)
        )
        return {
            key: counts[key] - self._herbs.count(key) for key in client.content.herbs if counts[key]
        }

    def _turn(self, page: str) -> None:
        self._fill_shelf()
        self._scroll.scroll_to(0)

    def _fill_shelf(self) -> None:
        client, content = self.client, self.client.content
        if self._tabs.value == "book":
            self._shelf.replace(Label(RULE, muted=True), *map(self._entry, content.formulas))
            return
        keys = sorted(self._owned(), key=lambda key: content.herbs[key].virtue)
        herbs = [
            Choice(client, f"herb.{key}", partial(self._herb_face, key), partial(self._put, key))
            for key in keys
        ]
        empty = Label(
            "背包里没有药材。花草、果实、矿物和兽骨大多能入药，在背包里指着它就能看到药性。",
            muted=True,
        )
        self._shelf.replace(Grid(2, *herbs, gap=2) if herbs else empty)

    def _herb_face(self, key: str) -> Face:
        content, left = self.client.content, self._owned().get(key, 0)
        colour = rgb(ELEMENTS[content.herbs[key].element])
        name = content.items[key].name
        return Face(
            Stack(key, max(1, left)),
            name,
            herb_words(content, key),
            colour,
            chosen=key in self._herbs,
        )

    def _place_face(self, place: int) -> Face:
        chosen = place == self._place and not self.view.firing
        if key := self._herbs[place]:
            return self._herb_face(key)._replace(stack=Stack(key), mark=ROLES[place], chosen=chosen)
        title, detail = ASKED[place].split("：")
        return Face(None, title, detail, chosen=chosen)

    def _known(self, pill: str) -> Known:
        return Known(dict(self.view.notes).get(pill, 0))

    def _recipe(self, pill: str) -> str:
        content, known = self.client.content, self._known(pill)
        formula = content.formulas[pill]
        ids = (
            f"virtue_{formula.chief}",
            f"virtue_{formula.minister}",
            f"element_{formula.guide}",
            f"heat_{formula.heat}",
        )
        parts = zip(PARTS, (*ROLES, ""), ids, strict=True)
        return " ".join(
            role + (content.messages[key] if part in known else "？" if role else "火候？")
            for part, role, key in parts
        )

    def _entry(self, pill: str) -> Widget:
        content, made = self.client.content, Known.MADE in self._known(pill)
        face = Face(
            Stack(pill),
            content.items[pill].name,
            self._recipe(pill),
            rgb("#ffd868") if made else None,
            "已悟" * made,
        )
        row = Choice(self.client, f"formula.{pill}", lambda: face, partial(self._follow, pill))
        lines = [f"残方：{content.formulas[pill].hint}"] * (not made)
        does = Label("；".join(item_facts(content, pill)[1:]), muted=True)
        return Column(row, *map(Label, lines), does, Widget().sized(height=3), gap=1)

    def _follow(self, pill: str) -> None:
        """Put in what is known of it, from the herbs to hand; the commonest first."""
        if self.view.firing:
            return
        content, self._herbs, self._fresh = self.client.content, ["", "", ""], False
        for place in (place for place in range(len(ROLES)) if PARTS[place] in self._known(pill)):
            owned = self._owned()
            fitting = [
                key
                for key in content.formulas[pill].choices(place, content.herbs)
                if owned.get(key, 0) > 0
            ]
            self._herbs[place] = min(
                fitting, key=lambda key: (content.herbs[key].potent, -owned[key]), default=""
            )
        self._place = self._herbs.index("") if "" in self._herbs else 0
        if all(self._herbs):
            self.set_focus(self._fire)
        else:
            self._tabs.choose("herbs")

    def _put(self, key: str) -> None:
        if self._owned().get(key, 0) > 0:
            self._herbs[self._place], self._fresh = key, False
            if "" in self._herbs:
                self._place = self._herbs.index("")
            elif self.desktop.shows_focus:
                self.set_focus(self._fire)

    def _empty(self, place: int) -> None:
        if not self.view.firing:
            self._herbs[place], self._place, self._fresh = "", place, False

    def _advice(self) -> str:
        client, content, view = self.client, self.client.content, self.view
        if self._fresh and view.verdict:
            return client.words(view.verdict)
        if not all(self._herbs):
            return "照着“丹方”里的残方挑三味药。炼坏了也不白费：药渣会告诉你错在哪里。"
        herbs = [content.herbs[key] for key in self._herbs]
        fitting = (
            key
            for key, each in content.formulas.items()
            if Known.HEAT in self._known(key) and all(each.fits(*pair) for pair in enumerate(herbs))
        )
        pill = next(fitting, "")
        heat = pill and content.messages[f"heat_{content.formulas[pill].heat}"]
        if view.firing:
            return f"一下一下地扇，把火稳在{heat or '一个火候'}上。越稳得丹越多；太猛会炸炉。"
        if not (client.status.creative or stock(self._bag, FUEL, client.items)):
            return "还要一块煤或木炭。"
        return (pill and f"{content.items[pill].name}，用{heat}。") + HARMONY[harmony(*herbs[:2])]

    def _tend(self) -> None:
        if self.view.firing:
            self.client.send(FanFurnace())
        elif all(self._herbs) and not self._cooling:
            chief, minister, guide = self._herbs
            self._fresh = True
            self.client.send(LightFurnace((chief, minister, guide)))
            self.set_focus(self._fire)

    def step(self, dt: float) -> None:
        self._cooling = max(0.0, self._cooling - dt)
        if not isinstance(view := self.client.window.view, AlchemyView):
            return
        was, self.view, firing = self.view, view, bool(view.firing)
        if was.firing and not firing:
            self._cooling = COOLING
        if self.client.status.bag != self._bag or view.notes != was.notes:
            self._bag = self.client.status.bag
            for place in reversed(range(len(ROLES))):
                if self._owned().get(self._herbs[place], -1) < 0:
                    self._herbs[place], self._place = "", place
            self._fill_shelf()
        self._hearth.visible, self._scroll.visible, self._tabs.visible = (
            firing,
            not firing,
            not firing,
        )
        self._fire.text = "扇火" if firing else "炉子还烫" if self._cooling else "开炉"
