"""The device's sound and vibration."""

from contextlib import ExitStack

from game.engine.content import load_config
from game.engine.services import Services
from game.engine.sound.audio import Maker, Track
from game.handheld.device import Device
from game.tetromino.play import Event, What
from models_procedural.handheld import sounds

EFFECTS: dict[str, Maker] = {
    What.MOVED: sounds.move,
    What.TURNED: sounds.turn,
    What.LOCKED: sounds.land,
    What.LEVELLED: sounds.level_up,
    What.ENDED: sounds.game_over,
}
# How far the device shakes, in units, and for how many seconds.
JOLTS: dict[str, tuple[float, float]] = {
    What.LOCKED: (1.2, 0.06),
    What.CLEARED: (2.6, 0.18),
    What.ENDED: (4, 0.4),
}


class Speaker:
    def __init__(self, services: Services, device: Device, cleanup: ExitStack) -> None:
        self._services, self._settings, self._device = services, services.settings, device
        self._songs = load_config("handheld/songs.toml", dict[str, sounds.Song])
        self._track: Track | None = None
        self._wanted = False
        cleanup.callback(self._settings.watch("handheld.sound", self._follow))
        cleanup.callback(self._settings.watch("handheld.song", self.rewind))
        cleanup.callback(self._drop_track)

    def beep(self, effect: Maker = sounds.key, *arguments: int) -> None:
        if self._settings.flag("handheld.sound"):
            self._services.audio.play(effect, *arguments)

    def report(self, event: Event) -> None:
        if event.what in EFFECTS:
            self.beep(EFFECTS[event.what])
        if event.what in JOLTS and self._settings.flag("handheld.vibration"):
            units, seconds = JOLTS[event.what]
            self._services.window.rumble(units / 4, seconds)
            if not self._settings.flag("display.reduce_motion"):
                self._device.shake(units, seconds)

    def play_music(self, wanted: bool) -> None:
        self._wanted = wanted
        self._follow()

    def rewind(self) -> None:
        """Start the chosen tune from its beginning."""
        self._drop_track()
        self._follow()

    def _drop_track(self) -> None:
        if self._track:
            self._track.close()
        self._track = None

    def _follow(self) -> None:
        if self._wanted and self._settings.flag("handheld.sound"):
            song = self._songs[self._settings.choice("handheld.song")]
            self._track = self._track or self._services.audio.track(sounds.tune, song)
            self._track.play()
        elif self._track:
            self._track.pause()
