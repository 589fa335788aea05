"""The projector's screen: a large grid with named rows and columns, and the teams' scores."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase

from game.engine.errors import PlayerError
from game.engine.geometry import Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing
from game.engine.ui.controls.field import ask_text
from game.engine.ui.dialogs.dialog import Dialog, alert, confirm
from game.engine.ui.layout import Row
from game.engine.ui.theme import Tone
from game.words.classroom.teams import TEAMS, TeamCard, podium, team_name
from game.words.playing.confetti import Confetti
from game.words.playing.grid_layout import RIM, GridLayout, cut, cut_grid
from game.words.playing.grid_screen import Commands, GridScreen
from game.words.playing.readouts import Heading
from game.words.rules.dealer import Dealer
from game.words.rules.entries import abridged
from game.words.rules.lists import Looks
from game.words.rules.puzzle import Cells
from game.words.rules.round import Verdict
from game.words.rules.teams import LONGEST_NAME, Match
from game.words.style import ACCENT, BOLD, INK, PLAIN, SUNNY, IconButton, reduced_motion
from models_procedural.color import BLACK, WHITE, Color, mix, rgb
from models_procedural.words import sounds

REVEALED = rgb("#c3b8f0")
SQUARISH = 0.7  # height over width
RULER = 36  # the room for the names of rows and columns
BUTTONS = (
    ("reveal", "揭晓一个", "bulb", SUNNY),
    ("reveal_all", "全部揭晓", "eye", PLAIN),
    ("finish", "结束", "flag", PLAIN),
    ("new", "下一题", "refresh", BOLD),
)


class _Layout(GridLayout):
    def __init__(self, match: Match, teams: list[TeamCard], commands: Commands) -> None:
        self._match, self._teams = match, teams
        self.heading = Heading("课堂比赛")
        self.buttons = {
            name: IconButton(text, symbol, commands[name], name=name, finish=finish, stacked=True)
            for name, text, symbol, finish in BUTTONS
        }
        self.rulers = Drawing(self._paint_rulers)
        back = IconButton("返回", "back", commands["back"], name="back")
        header = Row(back, self.heading.growing())
        super().__init__(header, self.rulers, *self.buttons.values(), *teams)

    def arrange_wide(self, area: Rect) -> Rect:
        if area.h > SQUARISH * area.w:  # a 4:3 projector has its spare room below the grid
            above, teams, bottom = cut(area.inset(0, 8), [area.h - 250, 120, 100], down=True)
            tray, _ = self.columns(above._replace(y=0), margin=12, least_right=0)
            banner, buttons = cut(bottom.inset(24, 2), [2, 3], down=False)
            cards = cut_grid(teams.inset(24, 0), len(self._teams), 1)
            self._place(banner, cards, cut_grid(buttons, 4, 1))
            return self._within_rulers(tray)
        tall = area.h > 800
        tray, right = self.columns(
            area, margin=16, least_right=max(310 if tall else 392, 3 * self.finger + 70)
        )
        weights = [116, 560, 236] if tall else [56, 400, 100]
        banner, teams, buttons = cut(right, weights, down=True)
        self._place(
            banner,
            cut_grid(teams, 1, len(self._teams)),
            cut_grid(buttons, *(2, 2) if tall else (4, 1)),
        )
        return self._within_rulers(tray)

    def arrange_portrait(self, area: Rect) -> Rect:
        lines, height = 1 + (len(self._teams) > 2), max(92, self.finger)
        tray, (banner, teams, buttons) = self.rows(area, [56, lines * (height + 6), height])
        self._place(banner, cut_grid(teams, 2, lines), cut_grid(buttons, 4, 1))
        return self._within_rulers(tray)

    def _place(self, banner: Rect, teams: list[Rect], buttons: list[Rect]) -> None:
        self.banner.place(banner)
        for card, rect in zip(self._teams, teams, strict=False):
            card.place(rect)
        for button, rect in zip(self.buttons.values(), buttons, strict=True):
            button.place(rect)

    def _within_rulers(self, tray: Rect) -> Rect:
        tray = tray.moved(-4, 0)
        self.rulers.place(tray)
        return Rect(tray.x + RULER, tray.y + RULER, tray.w - RULER, tray.h - RULER)

    def _paint_rulers(self, pen: Canvas, area: Rect) -> None:
        """So that a pupil can call out where a word begins."""
        size = self._match.round.puzzle.size
        pitch = (area.w - RULER - 2 * RIM) / size
        for index in range(size):
            along = RULER + RIM + (index + 0.5) * pitch
            pen.circle((along, RULER / 2 - 2), 16, ACCENT)
        for index in range(size):
            along, write = RULER + RIM + (index + 0.5) * pitch, partial(pen.text, face=Face.BOLD)
            write(ascii_uppercase[index], along, RULER / 2 - 2, WHITE, size=22, align=CENTER)
            write(str(index + 1), RULER / 2 - 2, along, ACCENT, size=26, align=CENTER)
        pen.texts = []


class ClassScreen(GridScreen):
    """`keep` is handed the match after each change, and None once it is over."""

    stuck_note = "找不到就点“揭晓一个”"

    smallest_portrait = (640, 1138)  # any less would leave the grid no room beside the teams

    def __init__(
        self,
        match: Match,
        dealer: Dealer,
        keep: Callable[[Match | None], object],
        close: Callable[[], object],
    ) -> None:
        self._match, self._dealer, self._keep, self._close = match, dealer, keep, close
        teams = range(len(match.scores))
        self._teams = [TeamCard(match, team, self._on_team, self._adjust) for team in teams]
        commands: Commands = {
            "back": close,
            "reveal": self._reveal,
            "reveal_all": self._ask_reveal_all,
            "new": self._ask_next,
            "finish": self._finish,
            "score_up": lambda: self._adjust(match.turn, 1),
            "score_down": lambda: self._adjust(match.turn, -1),
            "next_team": lambda: self._take_turn((match.turn + 1) % len(teams)),
            **{f"team_{team + 1}": partial(self._on_team, team) for team in teams},
        }
        self._view = _Layout(match, self._teams, commands)
        super().__init__("classroom", self._view, commands)

    def deal(self, looks: Looks) -> None:
        match, view = self._match, self._view
        title = self._dealer.pack(self._dealer.valid(match.choice)).title
        view.heading.subtitle = f"第 {match.puzzle_number} 题·{abridged(title, 6)}"
        view.heading.repaint()
        view.rulers.repaint()
        self.show(match.round, looks)
        self._changed()

    def invite(self) -> None:
        if self.round.won:
            self._banner.say("都找到了", "点“下一题”接着比")
        else:
            _, mascot, color = TEAMS[self._match.turn]
            name = team_name(self._match, self._match.turn)
            note = f"还剩 {len(self.round.missing)} 个"
            self._banner.say(f"{mascot} 轮到{name}", note, mix(color, BLACK, 0.4))

    def judge(self, cells: Cells) -> Verdict:
        return self._match.submit(cells)

    def found_color(self, index: int) -> Color:
        finders = self._match.finders
        return TEAMS[finders[index]].color if index in finders else REVEALED

    def on_found(self, index: int) -> None:
        self._changed()
        if self.round.won:
            self._cheer()

    def describe(self) -> dict[str, object]:
        return super().describe() | {"scores": self._match.scores, "turn": self._match.turn + 1}

    def _changed(self) -> None:
        for card in self._teams:
            card.update()
        for name in ("reveal", "reveal_all"):
            self._view.buttons[name].enabled = not self.round.won
        self._keep(self._match)

    def _cheer(self, over: Dialog | None = None) -> None:
        self.sound(sounds.fanfare)
        if not reduced_motion(self):
            (over or self).add(Confetti(self.desktop.services.random("confetti")))

    def _on_team(self, team: int) -> None:
        """Choosing a team gives it the turn; choosing it once more renames it."""

        def rename(name: str) -> None:
            self._match.names[team] = name
            self._take_turn(team)

        if team == self._match.turn:
            ask_text(
                self, "给这个队起个名字", team_name(self._match, team), rename, limit=LONGEST_NAME
            )
        else:
            self._take_turn(team)

    def _take_turn(self, team: int) -> None:
        self._match.turn = team
        self.invite()
        self._changed()

    def _adjust(self, team: int, points: int) -> None:
        self._match.adjust(team, points)
        self._changed()

    def _reveal(self) -> None:
        self.board.cancel()
        if (index := self._match.reveal(self._clues.chosen)) is not None:
            self.mark_found(index)
            self.board.celebrate(index)
            self.sound(sounds.hint)
            self._changed()

    def _ask_reveal_all(self) -> None:
        def reveal_all() -> None:
            self.board.cancel()
            while (index := self._match.reveal()) is not None:
                self.mark_found(index)
                self.board.celebrate(index)
            self._banner.say("全部答案", "点“下一题”接着比", INK)
            self.sound(sounds.hint)
            self._changed()

        if missing := self.round.missing:
            message = f"剩下的 {len(missing)} 个单词会全部圈出来，不计分。"
            confirm(self, "全部揭晓", message, "揭晓", reveal_all, Tone.PRIMARY)

    def _ask_next(self) -> None:
        if self.round.begun:
            message = f"这一题还有 {len(self.round.missing)} 个单词没找到。比分会保留。"
            confirm(self, "换下一题？", message, "下一题", self._next, Tone.PRIMARY)
        else:
            self._next()

    def _next(self) -> None:
        match = self._match
        try:
            match.go_on(self._dealer.lesson_round(self._dealer.valid(match.choice), match.count))
        except PlayerError as error:
            alert(self, "这次没能出题", str(error))
        else:
            self.deal(self.looks)

    def _finish(self) -> None:
        def end() -> None:
            self._keep(None)
            self._close()

        leaders = [team_name(self._match, team) for team in self._match.leaders]
        title = f"{'、'.join(leaders)}{'获胜' if len(leaders) == 1 else '并列第一'}！"
        title = title if len(leaders) < len(self._teams) else "打成平手！"
        done = Button("结束比赛", end, name="confirm", tone=Tone.PRIMARY)
        dialog = Dialog(
            title, podium(self._match), done, cancel="接着比", name="standings", span=30
        )
        self._cheer(self.push(dialog))
