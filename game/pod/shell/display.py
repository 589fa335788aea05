"""What the device's screen shows: the lock screen, the home screen or an app."""

import math
from contextlib import ExitStack
from enum import Enum, auto
from functools import partial
from importlib import import_module

from game.engine.clock import ease_in, ease_out
from game.engine.geometry import clamp, lerp
from game.engine.machine import Machine
from game.engine.services import Services
from game.engine.surroundings import Surroundings
from game.engine.ui.controls.display import Drawing
from game.engine.ui.dialogs.dialog import alert
from game.engine.ui.widget import Widget
from game.pod.apps.guest import GuestApp
from game.pod.music.card import PlayerCard
from game.pod.music.links import FAILED
from game.pod.rules.notices import Notice
from game.pod.shell.control_centre import ControlCentre, MusicShade, PullStrip, Shade
from game.pod.shell.home import HomeScreen
from game.pod.shell.lock import LockScreen
from game.pod.shell.notices import Announcer, Banner
from game.pod.shell.panel import EditPanel
from game.pod.shell.ringing import Ringer
from game.pod.shell.status import StatusBar
from game.pod.shell.volume import VolumeGauge
from game.pod.system import System
from game.pod.ui.choices import watching
from game.pod.ui.deck import Deck, cross_fade
from game.pod.ui.page import App, AppPage, DeviceScreen
from game.pod.ui.theme import SCREEN
from models_procedural.color import WHITE, fade

OPEN_SECONDS, CLOSE_SECONDS, UNLOCK_SECONDS = 0.3, 0.25, 0.35
FLASH_SECONDS = 0.12
DOUBLE_PRESS_SECONDS = 0.4
NIGHT_TINT = (1, 0.86, 0.66)
RESTYLING = ("contrast", "icons", "hours", "lock_wallpaper", "home_wallpaper")


class State(Enum):
    LOCKED = auto()
    HOME = auto()
    APP = auto()


class Display(Widget):
    clips = True

    def __init__(self, services: Services, surroundings: Surroundings | None) -> None:
        self._started = False
        self.system = system = System(services, self, surroundings)
        self._banners, self._announcer = Widget(), Announcer(system)
        self._deck, self._status = Deck(), StatusBar(system)
        self._ringer = Ringer(system, self.pause)
        self._shades, self._pull = Widget(), PullStrip(self.toggle_controls)
        self.volume = VolumeGauge(system)
        layers = (self._deck, self._pull, self._shades, self._banners, self._ringer)
        super().__init__(*layers, self._status, self.volume)
        self._home_pressed: tuple[float, str | None] = (-math.inf, None)  # when, and in which app
        self._fetched = ""
        self._music_waits = False  # for an alarm to be answered
        self._lock, self.home = LockScreen(system, self._unlock), HomeScreen(system)
        self._apps: dict[str, App] = {}
        self._app: str | None = None  # the open app, also behind the lock screen
        self._machine = Machine(
            {
                State.LOCKED: (self._enter_locked, [State.HOME, State.APP]),
                State.HOME: (self._enter_home, [State.LOCKED, State.APP]),
                State.APP: (self._enter_app, [State.LOCKED, State.HOME, State.APP]),
            }
        )
        self.cleanup.callback(self._machine.close)
        self.cleanup.callback(system.photo_importer.close)
        self.cleanup.callback(self.home.destroy)  # it is in the tree only once it has been shown
        self.themed(system.theme())
        for key in RESTYLING:
            watching(self, system.settings, f"pod.{key}", partial(self._restyle, self))
        for key in ("brightness", "night"):
            watching(self, system.settings, f"pod.{key}", self._tint)
        self._tint()

    def start(self) -> None:
        self._machine.go(State.LOCKED)
        self._started = True
        self.cleanup.callback(self._announcer.listen())

    @property
    def locked(self) -> bool:
        return self._machine.current is State.LOCKED

    @property
    def app(self) -> str | None:
        return None if self.locked else self._app

    @property
    def front(self) -> DeviceScreen:
        """The device's screen that lies on top, under any dialog."""
        if self._ringer.ringing:
            return self._ringer.ringing
        if shade := self.shade:
            return shade.front
        if self.app:
            return self._apps[self.app].page
        return self._lock if self.locked else self.home.panel or self.home

    @property
    def shade(self) -> Shade | None:
        return next((each for each in self._shades.children if isinstance(each, Shade)), None)

    def toggle_controls(self) -> None:
        if isinstance(self.shade, ControlCentre):
            self.shade.close()
        else:
            self._pull_down(ControlCentre)

    def _pull_down(self, kind: type[ControlCentre | MusicShade]) -> None:
        if not self._ringer.ringing:
            self.pause()
            self._banners.replace()
            self._shades.replace(kind(self.system))

    def _lift_shade(self) -> None:
        if self.shade:
            self.shade.close()

    def open_app(self, app: str, link: str = "") -> None:
        """One that is not installed is shown in the store."""
        if app not in self.system.layout.installed:
            app, link = "store", app
        self._lift_shade()
        self._banners.replace()
        self.home.close_overlays()
        if app != self.app:
            self._machine.go(State.APP, app)
        if link:
            self._apps[app].follow(link)

    def go_home(self) -> None:
        self._machine.go(State.HOME)

    def show_banner(self, notice: Notice) -> None:
        """The lock screen has its list, and an alarm speaks for itself."""
        wanted = self._started and self.system.settings.flag("pod.banners")
        if wanted and not (self.locked or self._ringer.ringing):
            self._banners.replace(Banner(self.system, notice, solid=self.front.navigable))
            self.system.chime("notice")

    def open_banner(self) -> None:
        for banner in self._banners.children[:1]:
            assert isinstance(banner, Banner)
            self.system.open_notice(banner.notice)

    def lock(self) -> None:
        self._lift_shade()
        if not self.locked:
            self.system.chime("lock")
            self._machine.go(State.LOCKED)

    def _unlock(self) -> None:
        if self.locked:
            self.system.chime("unlock")
            self._machine.go(*((State.APP, self._app) if self._app else (State.HOME,)))

    def press_home(self) -> None:
        self.system.services.window.rumble(0.3, 0.04)
        if not self.system.calm:
            flash = self.add(Drawing(lambda pen, area: pen.box(area, fade(WHITE, 0.12))))
            flash.clock.tween(
                FLASH_SECONDS, lambda share: flash.fade(1 - share), then=flash.destroy
            )
        (last, left), now = self._home_pressed, self.clock.time
        self._home_pressed = (-math.inf, None)
        if self._ringer.ringing:
            self._ringer.ringing.dismiss()
        elif self.shade:
            self._lift_shade()
        elif now - last < DOUBLE_PRESS_SECONDS and self.system.services.music.current:
            if left:  # the first press did not wait to see whether it was the only one
                self.open_app(left)
            self._pull_down(MusicShade)
        else:
            self._home_pressed = (now, self.app)
            self._press_home_once()

    def _press_home_once(self) -> None:
        if self.locked:
            self._lock.on_show()
        elif self.app:
            self._machine.go(State.HOME)
        else:
            self.home.close_overlays()

    def pause(self) -> None:
        if self.app:
            self._apps[self.app].page.pause()

    def save(self) -> None:
        for app in self._apps.values():
            app.save()
        self.system.save_timepieces()

    def on_resize(self) -> None:
        self._status.visible = self._pull.visible = self.bounds.w < SCREEN.w + 1  # not on its side

    def step(self, dt: float) -> None:
        self._status.dark = self.front.dark or self._deck.moving
        self.system.conversations.step(dt)
        self._announcer.step()
        self._tend_music()
        hidden = isinstance(self.shade, ControlCentre) and not self.shade.moving
        if hidden != self._deck.node.is_hidden():  # nothing is drawn beneath an opaque shade
            (self._deck.node.hide if hidden else self._deck.node.show)()

    def _tend_music(self) -> None:
        """It makes way for an alarm, and a song that fails is reported."""
        player, library = self.system.services.music, self.system.library
        if self._ringer.ringing and player.playing:
            self._music_waits = True
            player.pause()
        elif self._music_waits and not self._ringer.ringing:
            self._music_waits = False
            player.resume()
        if (
            player.position > 1
            and library.song(player.current).in_cloud
            and self._fetched != player.current
        ):
            self._fetched = player.current  # it has been downloaded, so its tags can be read
            library.rescan()
        if failure := player.failure:
            player.failure, title = None, library.song(failure.song).title
            if self.front.navigable and not failure.skipped:
                alert(self.front, "无法播放", f"《{title}》：{failure.reason}。")
            else:
                self.system.notify(
                    "music", FAILED + failure.song, f"跳过了《{title}》", failure.reason
                )
            if not library.scan:
                library.rescan()

    def _tint(self) -> None:
        settings = self.system.settings
        red, green, blue = NIGHT_TINT if settings.flag("pod.night") else (1, 1, 1)
        light = settings.number("pod.brightness")
        self.node.set_color_scale(light * red, light * green, light * blue, 1)

    def _enter_locked(self, scope: ExitStack) -> None:
        self.home.close_overlays()
        self._banners.replace()
        self._lock.on_show()
        if self._deck.top:
            self._deck.change_to(self._lock, cross_fade, CLOSE_SECONDS, ease_out)
        else:
            self._deck.cut_to(self._lock)

    def _enter_home(self, scope: ExitStack) -> None:
        app, self._app = self._app, None
        if app:
            self._zoom(app, self.home, CLOSE_SECONDS, backwards=True)
        else:
            self._reveal(self.home)

    def _enter_app(self, scope: ExitStack, name: str) -> None:
        self._app, fresh = name, name not in self._apps
        if fresh and self.system.apps[name].hosted:
            self._apps[name] = GuestApp(self.system, name)
        elif fresh:
            module = import_module(f"game.pod.apps.{name}")
            self._apps[name] = getattr(module, f"{name.title()}App")(self.system)
        app = self._apps[name]
        if name != "messages":  # whose notices go as each conversation is read
            self.system.dismiss(name)
        if self._deck.top is self._lock:
            self._reveal(app)
        elif self._deck.top is not self.home:
            self._deck.change_to(app, cross_fade, OPEN_SECONDS, ease_out)
        else:
            self._zoom(name, app, OPEN_SECONDS, backwards=False)
        if fresh:
            app.start()
        else:
            app.page.on_show()
        scope.callback(app.save)
        scope.callback(lambda: app.page.on_hide())
        scope.callback(lambda: app.page.pause())
        scope.callback(app.settle)

    def _reveal(self, card: Widget) -> None:
        def dissolve(lower: Widget, upper: Widget, share: float) -> None:
            upper.fade(share)
            if not self.system.calm:
                lower.pose(zoom=1 + 0.1 * share)
                self._lock.rebound(1 - share)

        self._deck.change_to(card, dissolve, UNLOCK_SECONDS, ease_in, backwards=True)

    def _zoom(self, app: str, card: Widget, seconds: float, *, backwards: bool) -> None:
        """The app grows out of its icon, which grows with it and fades."""
        system, ease = self.system, ease_in if backwards else ease_out
        if system.calm:
            self._deck.change_to(card, cross_fade, seconds, ease, backwards=backwards)
            return
        origin, glossy = self.home.turn_to_icon(app), system.choice("icons") == "glossy"
        dx, dy = (origin.center[axis] - SCREEN.center[axis] for axis in (0, 1))
        icon = Drawing(lambda pen, area: system.art.draw_icon(pen, app, glossy, area))

        def grow(lower: Widget, upper: Widget, share: float) -> None:
            size, half = lerp(origin.w / SCREEN.w, 1, share), lerp(SCREEN.w, SCREEN.h, share) / 2
            upper.pose(dx * (1 - share), dy * (1 - share), size)
            upper.node.set_scissor((0, SCREEN.h / 2 - half, 0), (SCREEN.w, SCREEN.h / 2 + half, 0))
            upper.fade(clamp(share * 4, 0, 1))
            lower.pose(-0.25 * dx * share, -0.25 * dy * share, 1 + 0.25 * share)
            icon.pose(-dx * share, -dy * share, size * SCREEN.w / origin.w)
            icon.fade(clamp(1.25 - share * 2.5, 0, 1))
            icon.visible = share < 0.5

        self._deck.change_to(card, grow, seconds, ease, backwards=backwards)
        self._deck.film.add(icon.at(origin))

    def _restyle(self, widget: Widget) -> None:
        """Hidden apps are restyled too, so that they come back in the new look."""
        if widget is self:
            self.themed(self.system.theme())
        elif isinstance(widget, AppPage | EditPanel | Shade):
            widget.themed(self.system.theme(widget.dark))
        elif isinstance(widget, PlayerCard):
            widget.themed(self.system.theme(dark=True))
        widget.repaint()
        for child in widget.children:
            self._restyle(child)
