"""The rhythm game: charts made from a song's own melody, and the judging of taps."""

import msgspec

from models_procedural.pod.songs import Song

LANES = 4
WINDOWS = {"perfect": 0.05, "great": 0.10, "good": 0.15}  # seconds either way
WORTH = {"perfect": 1.0, "great": 0.75, "good": 0.4, "miss": 0.0}
TOO_EARLY = 0.22  # a tap this far ahead spoils the note, so hammering does not pay
GRADES = ((0.95, "S"), (0.85, "A"), (0.7, "B"), (0.5, "C"), (0.0, "D"))
EASY_GAP = 0.6  # seconds between two notes, at least
SNAP_SECONDS = 0.08
PULL = 6.0  # the share of a small drift that is made up in a second
RUN_UP = 2.0  # seconds replayed after a pause


class Note(msgspec.Struct):
    time: float
    lane: int
    judged: bool = False


def chart(song: Song, difficulty: str) -> list[Note]:
    """Easy takes the melody's strong beats, medium all of it; hard adds the beat and chords."""
    melody = {eighth: degree for eighth, degree, _ in song.melody()}
    degrees = sorted(melody.values())
    notes: list[Note] = []
    lane, last_degree, last_eighth = 0, None, -9
    for eighth in range(min(melody), max(melody) + 1):
        degree, close = melody.get(eighth), eighth - last_eighth == 1
        if degree is None:
            if difficulty != "hard" or eighth % 2:
                continue
            lane = (lane + 2) % LANES
        elif difficulty == "easy" and (
            eighth % 2 or (eighth - last_eighth) * song.eighth < EASY_GAP
        ):
            continue
        else:
            # Higher pitches lie further right, and a quick run never stays in one lane.
            wanted = degrees.index(degree) * LANES // len(degrees)
            if wanted == lane and close:
                wanted += 1 if degree > (last_degree or 0) else -1
            lane = wanted if 0 <= wanted < LANES else 1 if wanted < 0 else LANES - 2
        last_degree, last_eighth = degree, eighth
        notes.append(Note(eighth * song.eighth, lane))
        if difficulty == "hard" and degree is not None and eighth % 4 == 0 and not close:
            notes.append(Note(eighth * song.eighth, (lane + 2) % LANES))
    return notes


class Performance(msgspec.Struct):
    song: str
    difficulty: str
    notes: list[Note]
    time: float = 0.0  # in the song, as the sound device plays it
    counts: dict[str, int] = msgspec.field(default_factory=lambda: dict.fromkeys(WORTH, 0))
    combo: int = 0
    best_combo: int = 0
    score: int = 0
    error_sum: float = 0.0
    next_note: int = 0  # all before it are judged
    # A level made from the player's own song has these too.
    start: float = 0.0  # below zero if the first note needs a run-up
    end: float = 0.0
    beats: list[float] = []

    def anew(self) -> "Performance":
        notes = [Note(note.time, note.lane) for note in self.notes]
        return Performance(
            self.song,
            self.difficulty,
            notes,
            self.start,
            start=self.start,
            end=self.end,
            beats=self.beats,
        )

    @property
    def accuracy(self) -> float:
        earned = sum(WORTH[verdict] * count for verdict, count in self.counts.items())
        return earned / max(1, sum(self.counts.values()))

    @property
    def grade(self) -> str:
        return next(grade for least, grade in GRADES if self.accuracy >= least)

    @property
    def mean_error(self) -> float:
        """Seconds by which the hits were late."""
        return self.error_sum / max(1, sum(self.counts[verdict] for verdict in WINDOWS))

    def advance(self, dt: float, heard: float | None, latency: float) -> int:
        """Follow the sound device's position, or `dt` without one. Returns the notes missed."""
        self.time += dt
        if heard is not None:
            drift = heard - self.time  # a device reports in coarse steps, so ease towards it
            self.time += drift if abs(drift) > SNAP_SECONDS else drift * min(1, PULL * dt)
        missed = 0
        for note in self.notes[self.next_note :]:
            if not note.judged:
                if note.time + WINDOWS["good"] >= self.time - latency:
                    break
                self._judge(note, "miss")
                missed += 1
            self.next_note += 1
        return missed

    def rewind(self) -> None:
        """Step back for a run-up. Notes that were judged stay so."""
        waiting = self.notes[self.next_note :]
        if waiting:
            self.time = max(self.start, min(self.time, waiting[0].time - RUN_UP))

    def tap(self, lane: int, latency: float) -> str | None:
        """The verdict on the lane's next note, if one is near."""
        waiting = (n for n in self.notes[self.next_note :] if n.lane == lane and not n.judged)
        note = next(waiting, None)
        if note is None or (error := self.time - latency - note.time) < -TOO_EARLY:
            return None
        verdict = next((name for name, width in WINDOWS.items() if abs(error) <= width), "miss")
        self.error_sum += error * (verdict != "miss")
        self._judge(note, verdict)
        return verdict

    def _judge(self, note: Note, verdict: str) -> None:
        note.judged = True
        self.counts[verdict] += 1
        self.combo = 0 if verdict == "miss" else self.combo + 1
        self.best_combo = max(self.best_combo, self.combo)
        self.score += round(WORTH[verdict] * (200 + 2 * min(self.combo, 50)))
