"""Circuit parts. The first colour is their metal, and the second the spark that runs in it."""

from models_procedural.sandbox.sprites.motifs import mirrored, quartered, tiled

# Seen from above, with power leaving at the top. `*` is where the spark shows.
_GATES = {
    "inverter": mirrored("""
        .......*
        .......*
        ......**
        .....*..
        .....*..
        ......**
        .......*
        ......*0
        .....*00
        ....*000
        ...*0000
        ...*****
        .......*
        .......*
        .......*
        .......*
    """),
    "both": mirrored("""
        .......*
        .......*
        .......*
        ......**
        .....*00
        ....*000
        ....*000
        *****000
        *****000
        ....*000
        ....*000
        ....****
        ........
        ........
        ........
        ........
    """),
    "either": mirrored("""
        .......*
        .......*
        .......*
        ......**
        .....*00
        ....*0*0
        ...*000*
        ****000*
        ****00*0
        ...*0000
        ....*000
        .....***
        ........
        ........
        ........
        ........
    """),
    "sandglass": mirrored("""
        .......*
        .......*
        .......*
        .......*
        ....****
        .....*00
        ......*0
        .......*
        .......*
        ......*0
        .....*00
        ....****
        .......*
        .......*
        .......*
        .......*
    """),
}


def _marks(count: int) -> str:
    """A row of studs, near the bottom."""
    return "{0} {1} {1}".format(("w." * count).ljust(16, "."), "." * 16).replace("w.", ".w")


def _tuning(pitch: int) -> str:
    """A peg that climbs a scale, with a notch at each octave."""
    scale = "".join("w" if at == pitch else "a" if at % 7 else "c" for at in range(15))
    return f".{'.' * pitch}w{'.' * (14 - pitch)} .{scale} {'.' * 16}"


SPRITES = {
    **{
        f"{name}{lit}": rows.replace("*", letter)
        for name, rows in _GATES.items()
        for lit, letter in enumerate("4e")
    },
    **{f"studs{setting}": _marks(setting + 1) for setting in range(4)},
    **{f"tuning{pitch}": _tuning(pitch) for pitch in range(15)},
    "cable0": tiled("2231 2312 3122 1223"),
    "cable1": tiled("bba1 ba1b a1bb 1bba"),
    "cable2": tiled("ddec decd ecdd cdde"),
    "spark0": tiled("21 12"),
    "spark1": tiled("ew we"),
    "coil": """
        ....333333...
        ..3322112233.
        .321.....1231
        .32133333321c
        .2322111122de
        .321.....123.
        .23213333321.
        ..123222211..
        ed..11111....
        .c32.........
    """,
    "lever": """
        .......dc.
        ......decb
        ......ccb.
        .....32...
        ....32....
        ....21....
        ..BCDDCB..
        BCCCCCCCCB
        AAAAAAAAAA
    """,
    "lamp0": quartered("""
        33333333
        32111111
        31aaa1aa
        31aba1ab
        31aaa1aa
        31111111
        31aaa1bb
        31aba1bb
    """),
    "lamp1": quartered("""
        33333333
        32222222
        32cdd3dd
        32dee3ee
        32dee3ew
        32333444
        32dee4ww
        32dew4ww
    """),
    "sky_eye0": quartered("""
        ........
        ........
        .......d
        ...d...d
        ....d...
        ......cc
        .....cde
        ..dd.cee
    """),
    "sky_eye1": """
        ...EED....
        ..EED.....
        .EED....w.
        .EED......
        .EED......
        .EEDD...D.
        ..EEDDDD..
        ...DDCC...
        ..........
        ..........
        ..........
    """,
    "chime_bell": mirrored("""
        00000000
        .......b
        .......c
        .....cdd
        ....bcec
        ....bccc
        ....bcec
        ...bcccc
        ...bdddd
        ...bcb..
        ...ba...
        ........
        ........
        ........
        ........
    """),
    "cogwheel": quartered("""
        ........
        ........
        ......33
        ...33.32
        ...32332
        ....3221
        ..333210
        ..32210.
    """),
}
