"""The song that is playing: its cover or its lyrics, and all of the player's controls."""

from dataclasses import replace
from functools import partial

from panda3d.core import TransparencyAttrib

from game.engine.geometry import Rect, lerp
from game.engine.input.events import Gesture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.layout import Row
from game.engine.ui.widget import Widget
from game.pod.apps.music.lyrics import LyricsView
from game.pod.apps.music.marquee import Marquee
from game.pod.apps.music.menus import Options, ask_playlist, origin_options, shortened
from game.pod.apps.music.page import MusicNavigator, MusicPage
from game.pod.apps.music.playlists import QueuePage
from game.pod.music.card import NOTHING
from game.pod.music.controls import FAINT, Following, HeartButton, SeekBar, transport
from game.pod.music.sleep import ask_sleep_time
from game.pod.music.tags import read_lyrics
from game.pod.rules.music.catalogue import SongInfo
from game.pod.rules.music.lyrics import Lyrics
from game.pod.ui.cells import show_menu
from game.pod.ui.page import NavBar, Tool
from game.pod.ui.theme import CAPTION, NAV_BAR, SCREEN, STATUS_BAR, SWIPE, TARGET, TITLE
from models_procedural.color import BLACK, WHITE, fade

TOP = STATUS_BAR + NAV_BAR
HEIGHT = SCREEN.h - TOP
STAGE = Rect(0, 0, SCREEN.w, HEIGHT - 3 * TARGET - 84)  # the cover's, or the lyrics'
COVER = Rect.around(SCREEN.w / 2, 186, 336, 336)
PAUSED_ZOOM, ZOOM_SECONDS = 0.86, 0.25
NO_LYRICS = Lyrics([], timed=False)


class _Cover(Following):
    """It shrinks a little at a pause. A tap turns to the lyrics, and a swipe to another song."""

    solid = True

    def __init__(self, page: "NowPlayingPage") -> None:
        self._page, self._picture = page, Drawing(self._paint_art).at(COVER)
        super().__init__(self._picture)
        self._zoom = 1.0 if page.system.services.music.playing else PAUSED_ZOOM
        self._picture.pose(zoom=self._zoom)

    def facts(self) -> object:
        return self._page.song, self._page.player.playing

    def on_change(self) -> None:
        self._picture.repaint()
        start, goal = self._zoom, 1 if self._page.player.playing else PAUSED_ZOOM
        self.clock.cancel_all()
        if start != goal:
            seconds = 0 if self._page.system.calm else ZOOM_SECONDS
            self.clock.tween(seconds, lambda share: self._set_zoom(lerp(start, goal, share)))

    def _set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        self._picture.pose(zoom=zoom)

    def _paint_art(self, pen: Canvas, area: Rect) -> None:
        if song := self._page.song:
            pen.box(area.moved(0, 10), fade(BLACK, 0.5), radius=20, blur=16, hollow=True)
            self._page.system.covers.draw(pen, self._picture, song, area, 20)

    def wants_drag(self, gesture: Gesture) -> bool:
        return COVER.contains(*gesture.start)

    def on_move(self, gesture: Gesture) -> None:
        self._picture.pose(dx=0.6 * gesture.offset[0] * gesture.dragging, zoom=self._zoom)

    def on_release(self, gesture: Gesture) -> None:
        self._picture.pose(zoom=self._zoom)
        if abs(gesture.offset[0]) >= 2 * SWIPE and not gesture.cancelled:
            self._page.player.skip(1 if gesture.offset[0] < 0 else -1, restart=False)

    def on_tap(self, gesture: Gesture) -> None:
        self._page.toggle_lyrics()


class _SungLine(Following):
    def __init__(self, page: "NowPlayingPage") -> None:
        super().__init__()
        self._page = page

    def facts(self) -> str:
        page = self._page
        if not page.system.settings.number("audio.music"):
            return "“设置”里的音乐音量是 0"
        line = page.lyrics.line_at(page.player.position)
        return page.lyrics.lines[line].text if line >= 0 else ""

    def paint(self, pen: Canvas) -> None:
        pen.text(self.facts(), *self.bounds.center, WHITE, size=CAPTION, align=CENTER, width=470)


class NowPlayingPage(MusicPage):
    def __init__(self, app: MusicNavigator) -> None:
        system = self.system = app.system
        self.song: SongInfo | None = None
        self.lyrics = NO_LYRICS
        self._cover = _Cover(self).at(STAGE)
        self._cover.add(_SungLine(self).at(Rect(0, COVER.bottom + 12, SCREEN.w, 36)))
        self._words = LyricsView(system).at(STAGE)
        self._title = Marquee(TITLE + 4, WHITE, Face.BOLD).at(Rect(24, STAGE.bottom, 472, 52))
        self._credit = Marquee(CAPTION, FAINT).at(Rect(24, STAGE.bottom + 52, 472, 32))
        self._flip = Tool("歌词", "lyrics", self.toggle_lyrics, "lyrics")
        tools = Row(
            self._flip,
            Tool("队列", "list", lambda: app.open(QueuePage(app)), "queue"),
            Tool(
                "闯关", "lanes", lambda: app.start_level(self.song) if self.song else None, "level"
            ),
            Tool("更多", "more", self._show_menu, "more"),
            gap=0,
        ).themed(replace(system.theme(dark=True), accent=WHITE))  # the backdrop may be any colour
        rows = (SeekBar(system), transport(system, modes=True), tools)
        for number, row in enumerate(rows):
            row.at(Rect(0, HEIGHT - (3 - number) * TARGET, SCREEN.w, TARGET))
        body = Widget(self._cover, self._words, self._title, self._credit, *rows)
        super().__init__(app, "music.now", NavBar("", HeartButton(system)), body, mini_player=False)
        self._show_lyrics(system.settings.flag("pod.lyrics"))
        self.set_focus(next(each for each in body.walk() if each.name == "seek"))

    @property
    def footer_height(self) -> float:
        return HEIGHT - STAGE.bottom  # an offer of undo lies above the controls

    def version(self) -> object:
        return self.player.current, self.player.queue_version, self.library.catalogue

    def refresh(self) -> None:
        current, order = self.player.current, self.player.queue.order
        self.bar.retitle(f"{order.index(current) + 1} / {len(order)}" if current in order else "")
        song = self.library.song(current) if current else None
        if song != self.song:
            self.song = song
            self._take_lyrics(song, NO_LYRICS, read=not song or song.built_in)
            self._read_lyrics()
            credit = " — ".join(filter(None, (song.credit, song.album))) if song else ""
            self._title.show(song.title if song else NOTHING, still=self.system.calm)
            self._credit.show(credit, still=self.system.calm)
            self.repaint()

    def on_show(self) -> None:
        song = self.song
        super().on_show()
        if song is self.song and not self.lyrics.lines:  # the player may have fetched them since
            self._read_lyrics()

    def _read_lyrics(self) -> None:
        if (song := self.song) and not song.built_in:
            read = partial(read_lyrics, self.library.path(song))
            self.system.services.jobs.run(read, partial(self._take_lyrics, song))

    def _take_lyrics(self, song: SongInfo | None, lyrics: Lyrics, read: bool = True) -> None:
        if self.alive and song is self.song:
            self.lyrics = lyrics
            self.system.services.fonts.excuse(
                "".join(text + other for _, text, other in lyrics.lines)
            )
            absent = "纯音乐，没有歌词" if song and song.built_in else LyricsView.HINT
            self._words.show(lyrics, absent * read)

    def toggle_lyrics(self) -> None:
        self.system.settings.set("pod.lyrics", not self._words.visible)
        self._show_lyrics(not self._words.visible)

    def _show_lyrics(self, shown: bool) -> None:
        self._words.visible, self._cover.visible = shown, not shown
        self._flip.text, self._flip.symbol = ("封面", "picture") if shown else ("歌词", "lyrics")

    def describe(self) -> dict[str, object]:
        line = self.lyrics.line_at(self.player.position)
        return {"lyric": self.lyrics.lines[line].text if line >= 0 else None}

    def _show_menu(self) -> None:
        if song := self.song:
            options: Options = {
                "加入歌单": partial(ask_playlist, self, [song]),
                **origin_options(self, song),
                "定时停止": partial(ask_sleep_time, self, self.system),
            }
            show_menu(self, shortened(song.title), options)

    def paint(self, pen: Canvas) -> None:
        wanted = self.song and not self.system.theme().contrast
        glow = self.system.covers.backdrop(self, self.song) if self.song and wanted else None
        if glow:
            pen.root.set_transparency(TransparencyAttrib.M_none)
            pen.image(glow, Rect(0, TOP - 2, SCREEN.w, HEIGHT + 2))
        else:
            super().paint(pen)
