"""Pills, their furnace, and the talisman desk."""

from models_procedural.sandbox.sprites.motifs import mirrored, tiled


def _on_saucer(pill: str) -> str:
    return f"{pill} D.1111110..B DDDCCCCCCCBB ..CBBBBBBA.."


def _mouth(inside: list[str]) -> str:
    return mirrored(f".33 3{inside[0]} 2{inside[1]} 2{inside[2]} 111 ... ... ... ... ...")


SPRITES = {
    "pill_swirl": _on_saucer(
        "..........w. ...34432.www ..3wdddd2.w. .34d3222d1.. .33d2dd2c1.. .32d22ccc1.. ..22dc221..."
    ),
    "pill_band": _on_saucer(
        "w........... ...34432..w. ..3w43322... .343322221.. .edddddccb.. .322222211.. ..2222211..."
    ),
    "pill_star": _on_saucer(
        ".w........w. ...34432.... ..3w3d222... .343ded221.. .33deedc21.. .322ddc211.. ..222c211..."
    ),
    "furnace_band": tiled(
        ".... .... .... .... .... .... 333. 2... 2.3. 222. .... .... 2.2. .... .... ...."
    ),
    "furnace_mouth0": _mouth(["kk", "kk", "ka"]),
    "furnace_mouth1": _mouth(["bc", "cd", "de"]),
    "desk_things": """
        ................
        ...333332..CCC..
        ...3cccc2..CcC..
        ...33c332..CCC..
        ...3cccc2.......
        ...3c3c32...w...
        ...3cccc2...D...
        ...33c332...D...
        ...3c3cc2...D...
        ...222221...c...
        ................
        ................
        ................
    """,
    "desk_cloth": "333332 3cccc2 33c332 3cccc2 3c33c2 33cc32 2.22.2 ...... ...... ......",
    "paper_slip": "332 3c2 cc2 3cc 3c2 2.1",
}
