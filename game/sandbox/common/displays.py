"""What a sign says, and what a frame or a shelf shows."""

import io
from typing import Annotated, Literal

import msgspec
from PIL import Image

from game.sandbox.common.inventory import Stack
from game.sandbox.voxels.arrays import Cell, beside
from game.sandbox.voxels.joins import board_sides, same_board
from game.sandbox.voxels.land import Land

LONGEST_TEXT, LONGEST_BOARD = 60, 32  # characters; cells
PHOTO_SIDE, PHOTO_BYTES, WIDEST_PHOTO = 512, 48 * 1024, 4  # pixels; as JPEG; blocks
Words = Annotated[str, msgspec.Meta(max_length=LONGEST_TEXT)]
Layout = Literal["across", "leftward", "down"]
Ink = Literal["gold", "black", "red", "white", "green"]
Photo = Annotated[bytes, msgspec.Meta(max_length=PHOTO_BYTES)]
Span = Annotated[int, msgspec.Meta(ge=1, le=WIDEST_PHOTO)]


class Display(msgspec.Struct, frozen=True, omit_defaults=True):
    text: Words = ""
    layout: Layout = "across"
    ink: Ink = "gold"
    stack: Stack | None = None
    photo: Photo = b""
    span: Span = 1  # blocks along the photo's longer side


def board_of(land: Land, cell: Cell) -> list[Cell]:
    """The cells that are joined into one board, from its left or its top."""
    state = land.get(*cell)
    if state.shape.fits != "boards":
        return [cell]
    back, on = board_sides(state).values()
    before = 0
    while before < 8 * LONGEST_BOARD and same_board(state, land.get(*beside(cell, back))):
        cell, before = beside(cell, back), before + 1
    cells = [cell]
    while len(cells) <= before + LONGEST_BOARD and same_board(
        state, land.get(*(cell := beside(cell, on)))
    ):
        cells.append(cell)
    return cells[before - before % LONGEST_BOARD :][:LONGEST_BOARD]


def open_photo(photo: bytes) -> Image.Image | None:
    """It may have come from anywhere, so its header is checked before it is decoded."""
    try:
        with Image.open(io.BytesIO(photo), formats=["JPEG"]) as image:
            return image.convert("RGB") if max(image.size) <= PHOTO_SIDE else None
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
