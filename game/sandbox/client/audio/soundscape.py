"""The world's sounds, placed left and right; rain, caves and music."""

import math
import random

from game.engine.geometry import clamp
from game.engine.services import Services
from game.engine.sound.audio import Track
from game.sandbox.client.client import Client
from game.sandbox.protocol.events import Event, Lightning, Sound
from game.sandbox.voxels.body import Vector, direction
from models_procedural.sandbox import ambience, depths
from models_procedural.sandbox.sounds import effect
from models_procedural.sandbox.wonders import drums

NEAR, EARSHOT = 4, 28  # blocks; what is done at arm's length is heard in full
VARIED = ("step", "dig", "place", "break", "pickup", "chew")  # so that repeats do not drone
FIRST_TUNE, BETWEEN_TUNES = 12, (100, 200)  # seconds
LOOPS = {"rain": ambience.rain, "cave": ambience.cave} | depths.LOOPS


def carries_pod(client: Client) -> bool:
    status = client.status
    return any(stack and stack.item == "pod" for stack in (*status.bag, status.cursor))


class Soundscape:
    def __init__(self, client: Client, services: Services) -> None:
        self.client, self._audio, self._rng = (
            client,
            services.audio,
            random.Random(client.terrain.seed),
        )
        self._drums: Track | None = None
        self._drummed: int | None = None  # the guardian's phase
        self._loops: dict[str, tuple[Track, float]] = {}
        self._songs = services.music
        self._tune: Track | None = None
        self._next_tune = float(FIRST_TUNE)

    def on_event(self, event: Event) -> None:
        if isinstance(event, Lightning):
            self._audio.play(effect, "thunder", "", rate=self._rng.uniform(0.8, 1.1))
        if not isinstance(event, Sound):
            return
        volume, pan, eye = event.volume, 0.0, self.client.motion.eye
        if event.at:
            away = math.dist(event.at, eye)
            right_x, right_y, _ = direction(self.client.motion.heading - 90)
            pan = ((event.at[0] - eye[0]) * right_x + (event.at[1] - eye[1]) * right_y) / max(
                away, 2
            )
            volume *= clamp((EARSHOT - away) / (EARSHOT - NEAR), 0, 1) ** 2
        rate = event.rate * (self._rng.uniform(0.88, 1.12) if event.name in VARIED else 1)
        if volume > 0.01:
            self._audio.play(effect, event.name, event.of, volume=volume, rate=rate, pan=pan)

    def update(self, dt: float, ear: Vector) -> None:
        climate, open_sky = (
            self.client.climate,
            self.client.land.light(*map(math.floor, ear))[0] / 15,
        )
        deep = not open_sky and self.client.land.ready(*ear[:2])
        self._fade("rain", self.client.downpour * (not climate.biome.snowy) * open_sky**2 * 0.6, dt)
        place = self.client.land.get(*map(math.floor, ear)).fluid or deep * climate.biome_id
        self._fade("cave", 0.5 * (deep and place != "water"), dt)
        for name in depths.LOOPS:
            if name == place or name in self._loops:
                self._fade(name, 0.6 * (name == place), dt)
        if self._songs.playing and not carries_pod(self.client):
            self._songs.pause()
        guardian = self.client.guardian
        raided = 0 if self.client.raid.stage == "here" else None
        fight = self.client.boss if self.client.boss.kind else guardian
        self._drum(fight.phase if self.client.fighting_boss else raided)
        self._next_tune -= dt
        if self._next_tune <= 0:
            self._next_tune = ambience.TUNE_SECONDS + self._rng.uniform(*BETWEEN_TUNES)
            if self._tune:
                self._tune.close()
            mood = "night" if self.client.sky.night else "day"
            mood = self.client.realm if self.client.realm in ambience.MOODS else mood
            self._tune = self._audio.track(
                ambience.tune, mood, self._rng.getrandbits(30), loop=False
            )
            self._tune.play()

    def _drum(self, phase: int | None) -> None:
        if phase != self._drummed:
            if self._drums:
                self._drums.close()
            self._drums = None if phase is None else self._audio.track(drums, phase)
            self._drummed = phase
            if self._drums:
                self._drums.play()

    def _fade(self, name: str, goal: float, dt: float) -> None:
        if name not in self._loops and goal:
            self._loops[name] = self._audio.track(LOOPS[name], volume=0, music=False), 0.0
        if name in self._loops:
            track, volume = self._loops[name]
            volume += (goal - volume) * min(1.0, 1.5 * dt)
            self._loops[name] = track, volume
            track.adjust(volume=volume)
            (track.play if volume > 0.01 and dt else track.pause)()

    def close(self) -> None:
        for track in (self._tune, self._drums, *(track for track, _ in self._loops.values())):
            if track:
                track.close()
