"""Between fights: the choice of road, and the stop on it."""

from functools import partial

from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.rogue import look, wording
from game.rogue.choices.chooser import GAP, Chooser
from game.rogue.choices.picks import CardChooser
from game.rogue.choices.tiles import TileFace, card_face
from game.rogue.rules import road, state
from game.rogue.rules.content import BOSSES, effect_text, stage_at
from game.rogue.rules.state import Road, Visit
from models_procedural.color import rgb

ROADS = {
    "elite": ("精英", "更强，赏稀有强化和双倍钱", look.RED),
    "shop": ("商店", "先逛鬼市，花钱买强化", look.GOLD),
    "rest": ("休息", "先清空棋盘，或给强化加层", look.GREEN),
    "event": ("奇遇", "先遇上一件怪事，祸福难料", rgb("#c48cff")),
}
OBSTACLES = {
    "taken": "已买下",
    "useless": "现在用不上",
    "curse": "身上没有诅咒",
    "cursed": "没有诅咒可背了",
    "card": "没有能舍弃的强化",
    "forge": "没有能加层的强化",
    "slots": "栏位已到上限",
    "shields": "护盾已到上限",
}
SERVICE_HEIGHT = 118


class Roads(Chooser):
    def refresh(self) -> None:
        run, content = self.run, self.content
        stage, boss = road.next_boss(run, content)
        ahead = f"再过 {stage - run.stage} 关" if stage > run.stage else "下一关就"
        note = f"{wording.place(content, run.stage)}　·　{ahead}是首领「{content.foes[boss].name}」"
        self.say("走哪条路？", note)
        tiles = [
            self.tile(self._face(way), partial(self._take, index), f"road{index + 1}")
            for index, way in enumerate(run.roads)
        ]
        self.present(tiles, [], tiles[0])

    def aside(self) -> Widget:
        return Drawing(self._paint_map)

    def _paint_map(self, pen: Canvas, area: Rect) -> None:
        """The stages of this round of twelve: passed, next, and the bosses ahead."""
        tuning, stage, y = self.content.tuning, self.run.stage, area.h / 2
        count = len(tuning.stages)
        pitch, first = (area.w - 60) / (count - 1), stage - stage % count
        pen.line((30, y), (area.w - 30, y), 3, look.THEME.outline)
        pen.line((30, y), (30 + pitch * (stage - first), y), 3, look.GOLD)
        for index in range(count):
            centre, boss = (30 + pitch * index, y), stage_at(tuning, first + index).rank in BOSSES
            color = look.GOLD if first + index <= stage else look.RED if boss else look.MUTED
            fill = color if first + index < stage and not boss else look.NIGHT
            radius = 22 if boss else 14 if first + index == stage else 8
            pen.circle(centre, radius, fill, border=2.5, border_color=color)
            if boss:
                look.draw_icon(pen, "foe", centre, 34, color)

    def _face(self, way: Road) -> TileFace:
        foe = self.content.foes[way.foe]
        kind, promise, frame = ROADS[way.kind]
        rank = "首领" * (foe.rank in BOSSES)
        text = f"{foe.forms[0].title}：{foe.forms[0].text}"
        hint = f"共 {len(foe.forms)} 重变化" * (len(foe.forms) > 1)
        face = TileFace(foe.name, text, way.kind, rgb(foe.tint), frame, kind, rank, hint)
        return face._replace(foot=promise, foot_color=frame, portrait=way.foe)

    def _take(self, index: int) -> None:
        road.take_road(self.run, self.content, index)
        self.farewell(self.tiles[index], self.done)


class Stop(CardChooser):
    """The shop, the rest or an event."""

    def refresh(self, *, deal: bool = True) -> None:
        visit = self.run.visit
        assert visit
        stop = self.content.stops[visit.stop]
        leave = self.button(f"上路，去会{self.content.foes[visit.foe].name}", self._leave, "go")
        leave.tone = Tone.PRIMARY
        if visit.outcome is not None:
            self._tell_outcome(visit)
            tiles = [
                self.tile(f, self._leave, f"outcome{n}") for n, f in enumerate(self._outcome(visit))
            ]
            self.present(tiles, [leave], leave)
            return
        self.say(stop.name, stop.text)
        keys = [*visit.wares, *stop.options]
        tiles = [
            self.tile(self._face(visit, k), partial(self._choose, k), f"take.{k}") for k in keys
        ]
        free = [tile for tile in tiles if not tile.face.barred and visit.stop != road.SHOP]
        leave.tone = Tone.PLAIN if free else Tone.PRIMARY
        self.present(tiles, [leave], free[0] if free else leave, deal=deal)

    def _face(self, visit: Visit, key: str) -> TileFace:
        run, content = self.run, self.content
        if key in visit.wares:
            face = card_face(run, content, key)
            face = face._replace(hint=face.foot * (key not in visit.taken))
        else:
            option = content.stops[visit.stop].options[key]
            face = TileFace(
                option.name, option.text, option.icon, look.GOLD, look.RARITIES["common"][1]
            )
        obstacle, price = road.obstacle(run, content, key), road.price(run, content, key)
        cost = f"{price} 铜钱{'，钱不够' * bool(obstacle)}" if price else ""
        color = look.RED if obstacle else look.GOLD
        return face._replace(
            foot=OBSTACLES.get(obstacle, cost), foot_color=color, barred=bool(obstacle)
        )

    def _tell_outcome(self, visit: Visit) -> None:
        stop = self.content.stops[visit.stop]
        self.say(stop.name, stop.options[visit.taken[-1]].outcomes[visit.outcome or 0].told)

    def _outcome(self, visit: Visit) -> list[TileFace]:
        """The option that was taken, and any card that it gave or took."""
        option = self.content.stops[visit.stop].options[visit.taken[-1]]
        text = wording.outcome(option.outcomes[visit.outcome or 0])
        faces = [TileFace(option.name, text, option.icon, look.GOLD, look.GOLD)]
        for key in visit.cards:
            card, (corner, frame) = (
                self.content.upgrades[key],
                look.RARITIES[self.content.upgrades[key].rarity],
            )
            foot = "背上了" if key in state.curses(self.run, self.content) else "失去了"
            color, text = look.color_of(card), effect_text(card, 1)
            faces.append(
                TileFace(card.name, text, key, color, frame, corner, foot=foot, foot_color=look.RED)
            )
        return faces

    def lay_out(self, area: Rect) -> list[Rect]:
        visit = self.run.visit
        if self._replacing or not (visit and visit.wares):
            return super().lay_out(area)
        wares = area._replace(h=area.h - SERVICE_HEIGHT - GAP)
        others, listed = len(self.tiles) - len(visit.wares), self.enlarged and self.tall
        if self.enlarged:  # the services are scrolled to, and peep out below
            wares = area._replace(h=area.h - 3 * GAP)
        height = (SERVICE_HEIGHT + GAP) * (max(3, others) if listed else 1) - GAP
        services = Rect(area.x, wares.bottom + GAP, area.w, height)
        return [
            *self.line_up(wares, len(visit.wares), across=not self.tall),
            *self.line_up(services, others, across=not listed),
        ]

    def _choose(self, key: str) -> None:
        run, content = self.run, self.content
        if road.obstacle(run, content, key):
            return

        def take(discard: str | None) -> None:
            road.choose(run, content, key, discard)
            self.farewell(self.focus, self._go_on)

        if run.visit and key in run.visit.wares:
            self.with_room(key, take)
        else:
            take(None)

    def _go_on(self) -> None:
        if self.run.offer:
            self.done()
        else:
            self.refresh(deal=False)

    def _leave(self) -> None:
        road.leave(self.run, self.content)
        self.farewell(None, self.done)
