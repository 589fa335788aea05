"""The state of one game, which is also its save, and the events that changing it returns."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, field

from game.tetromino.board import COLUMNS, ROWS, Board, empty_board
from game.tetromino.chance import Chance
from game.tetromino.ruleset import KINDS, Cell

Kind = Annotated[str, Meta(pattern=f"^[{KINDS}]$")]
Count = Annotated[int, Meta(ge=0)]


class Phase(StrEnum):
    READY = auto()  # between pieces: the moment for a game to change the board
    FALLING = auto()
    CLEARING = auto()  # full rows flash
    OVER = auto()


class Spin(StrEnum):
    NONE = auto()
    MINI = auto()
    FULL = auto()


class What(StrEnum):
    SPAWNED = auto()
    MOVED = auto()
    TURNED = auto()
    HELD = auto()
    DROPPED = auto()  # a hard drop of `amount` rows, ending on `cells`
    LOCKED = auto()  # on `cells`, which may lie above the well; `rows` are now full
    CLEARED = auto()  # `rows` have gone; `marks` is what they held
    SCORED = auto()
    LEVELLED = auto()
    ENDED = auto()


class Event(NamedTuple):
    what: str
    amount: int = 0
    cells: tuple[Cell, ...] = ()
    rows: tuple[int, ...] = ()
    marks: str = ""
    spin: Spin = Spin.NONE  # of a lock, and of its clear
    back_to_back: int = 0  # for a difficult clear, how many such came straight before it
    perfect: bool = False  # the clear left nothing


class Piece(Struct, frozen=True):
    kind: Kind
    x: int
    y: int
    turn: Annotated[int, Meta(ge=0, le=3)] = 0


class Play(Struct):
    chance: Chance
    board: Board = field(default_factory=empty_board)
    phase: Phase = Phase.READY
    piece: Piece | None = None
    queue: list[Kind] = []
    score: Count = 0
    lines: Count = 0
    first_level: Annotated[int, Meta(ge=1)] = 1
    boost: Count = 0  # levels of speed that the player asked for
    combo: Count = 0  # clears in a row, counting the one that is flashing
    soft_dropped: bool = False  # by the piece in play, or the one just locked
    spun: bool = False  # that piece's last move was a turn
    fallen: float = 0.0  # the share of a row since it last moved down
    rested: float = 0.0  # seconds on the ground
    resets: Count = 0
    lowest: int = 0
    flashed: float = 0.0  # seconds
    above: Board = []  # hidden rows that hold cells, the last of them just over the well
    held: Kind | None = None
    hold_used: bool = False  # since the last lock
    far_kick: bool = False  # the last turn took the last kick of its table
    spin: Spin | None = None  # of the piece just locked, until its rows have gone
    streak: Count = 0  # difficult clears in a row: four rows, or any with a T-spin

    def __post_init__(self) -> None:
        if len(self.board) != ROWS or any(len(row) != COLUMNS for row in self.above + self.board):
            raise ValueError("the board has the wrong size")
        if (self.phase is Phase.FALLING) != (self.piece is not None):
            raise ValueError("a piece is in play exactly while one is falling")
        if self.piece and not (-4 < self.piece.x < COLUMNS and -ROWS < self.piece.y < ROWS):
            raise ValueError("the piece is off the board")
