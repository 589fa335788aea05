"""Drawn sprites, as rows of letters, standing on the bottom of a 16×16 square and centred in it.

`0` to `4` are the first colour from dark to light, `a` to `e` the second, and `A` to `E` the third;
`k` is ink, `w` is white and `.` is empty. The recipe that uses a sprite chooses its colours.
"""

from models_procedural.sandbox.sprites import (
    arms,
    building,
    catches,
    caves,
    circuits,
    crafts,
    effects,
    fittings,
    goods,
    home,
    pastimes,
    pharmacy,
    pieces,
    places,
    plants,
    powder,
    realm,
    seas,
    spoils,
    symbols,
    tools,
    travel,
    village,
    wilds,
)

SPRITES: dict[str, str] = {
    name: rows
    for sheet in (
        arms,
        building,
        caves,
        catches,
        circuits,
        crafts,
        effects,
        fittings,
        goods,
        home,
        pastimes,
        pieces,
        places,
        plants,
        pharmacy,
        powder,
        realm,
        seas,
        spoils,
        symbols,
        tools,
        travel,
        village,
        wilds,
    )
    for name, rows in sheet.SPRITES.items()
}
