"""The sliding puzzle. Tile n belongs at place n, and the highest number is the gap."""

import random

import msgspec


class Puzzle(msgspec.Struct):
    photo: str
    size: int
    tiles: list[int]
    moves: int = 0
    seconds: float = 0.0
    seed: int = 0

    @staticmethod
    def shuffled(photo: str, size: int, seed: int) -> "Puzzle":
        """Solvable, because it is reached from the solution by legal slides."""
        puzzle, rng = (
            Puzzle(photo, size, list(range(size * size)), seed=seed),
            random.Random(seed),
        )
        while puzzle.moves < 20 * size**3 or puzzle.misplaced < size * size * 2 // 3:
            puzzle.slide(int(rng.random() * size * size))
        puzzle.moves = 0
        return puzzle

    @property
    def gap(self) -> int:
        return self.tiles.index(len(self.tiles) - 1)

    @property
    def misplaced(self) -> int:
        return sum(tile != place for place, tile in enumerate(self.tiles))

    @property
    def solved(self) -> bool:
        return not self.misplaced

    def slide(self, place: int) -> bool:
        """Push the tile there, and all between it and the gap. Each tile counts as a move."""
        gap, size = self.gap, self.size
        stride = 1 if place // size == gap // size else size if place % size == gap % size else 0
        if not stride or place == gap:
            return False
        stride *= 1 if place > gap else -1
        for hole in range(gap, place, stride):
            self.tiles[hole], self.tiles[hole + stride] = (
                self.tiles[hole + stride],
                self.tiles[hole],
            )
            self.moves += 1
        return True

    def push(self, across: int, down: int) -> bool:
        """Slide the tile next to the gap that can go that way."""
        row, column = self.gap // self.size - down, self.gap % self.size - across
        inside = 0 <= row < self.size and 0 <= column < self.size
        return inside and self.slide(row * self.size + column)
