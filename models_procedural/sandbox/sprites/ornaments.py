"""Faces of fine building blocks, stations and furniture."""

from models_procedural.sandbox.sprites.motifs import mirrored, quartered, tiled

SPRITES = {
    "lacquered": tiled("1112234322221111"),
    "brocade": tiled("2c222222 cdc22122 2c221c12 22222122 22222c22 2122cdc2 1c122c22 21222222"),
    "herringbone": tiled("32210122 22101223 21012232 10122322"),
    "rammed": tiled("3332333233333233 2222222212222222 2212222222222122 1111011111110111"),
    "bars": tiled(".31. .31. .31. 3332 .20. .31. .31. .31."),
    "slats": tiled("333b3333 222a2222 ...b...."),
    "twist": tiled("3210 0321 1032 2103"),
    "paper_panes": tiled("22222222 1ddd1ddd 1dcc1dcc 1dcc1dcc"),
    "leaded": quartered("""
        00000000
        0dd0.330
        0d0.3.20
        00.3.20.
        0.3.20.c
        03.20.cd
        0320.cd0
        000.cd0e
    """),
    "medallion": quartered("""
        ........
        .2222222
        .2......
        .2.33..2
        .2.3..22
        .2...22.
        .2..22.3
        .2.22.34
    """),
    "blue_scrolls": quartered("""
        11111111
        1.......
        1.222..3
        1.2.2..2
        1.22..3.
        1....2.2
        1...3.21
        1.32.21.
    """),
    "riveted": quartered("""
        ........
        .4......
        ..0.....
        ........
        ........
        ........
        ........
        ........
    """),
    "beam_paint": mirrored("""
        CCCCCCCC
        11111111
        b2w2bccc
        cb2w2bcc
        ccb2w2bc
        cDcb2w2D
        DEDcb2DE
        cDccbDE2
        cDccbDE2
        DEDcb2DE
        cDcb2w2D
        ccb2w2bc
        cb2w2bcc
        b2w2bccc
        11111111
        BBBBBBBB
    """),
    "door_studs": tiled("........ ..3...3. ..1...1. ........"),
    "book_rows": tiled("""
        3333333333333333
        2000000000000001
        20c0C00w0000c0C1
        2cdBD0cw0000dbD1
        2cdBDwcw0wwwdbD1
        2bcBCwbw0CCCcaC1
        2bcBCwbw0cccCaC1
        1111111111111111
    """),
    "drawers": tiled("33333333 20000001 20333321 2032d221 2022b211 20222211 20111111 11111111"),
    "landscape": """
        .11111111111111.
        ..cccccccccccc..
        ..cddddddddkdc..
        ..cdd4ddddddkc..
        ..cddddddddkdc..
        ..cddddCdddddc..
        ..cdddCBCddddc..
        ..cddCBBBdDddc..
        ..cdDBBABDCDdc..
        ..cDCBAAddCCDc..
        ..cdddddddddDc..
        ..cddkkddDDddc..
        ..cdDDDDdddddc..
        ..cdddddddd3dc..
        ..cccccccccccc..
        0111111111111110
    """,
    "blessing": """
        .......33.......
        ......3222......
        .....322222.....
        ....32222222....
        ...32d2dddd22...
        ..32ddd2222222..
        .3222d22ddd2222.
        3222dd22d2d22221
        322d2dd2ddd22221
        .2222d2ddddd221.
        ..222d2d2d2d21..
        ...22d2ddddd1...
        ....22222221....
        .....222221.....
        ......2221......
        .......11.......
    """,
    "lion_face": mirrored("""
        ....1313
        ....3131
        ....1k43
        ....2330
        ....10w0
        ....2100
        ....1322
        .....11c
        ....23.d
        ....23.0
        ....2300
        ....3410
        ........
        ........
        ........
        ........
    """),
    "lamp_window": mirrored("......dd ......de ......de ......cd" + " ........" * 7),
    "coals0": tiled("1021 0210 2100 0012"),
    "coals1": tiled("cd0e dbec 0ecd ecdb"),
    "loom_face": mirrored("""
        33333333
        21w.w.w.
        21w.w.w.
        21w.w.w.
        21333333
        21w.w.w.
        21w.w.w.
        21cdcdcd
        21dcdCdc
        21cdCDCd
        21dcdCdc
        21cbcbcb
        22222222
        21......
        21......
        10......
    """),
    "pool": quartered("""
        ........
        ........
        ........
        ...00000
        ...01111
        ...01232
        ...01222
        ...01223
    """),
    "wok": quartered("""
        ........
        .....333
        ...33111
        ..311000
        ..3100cc
        .3100cdc
        .310cdcC
        .310ccDc
    """),
    "dial": quartered("""
        ........
        .......0
        ....0..0
        ........
        ..0..111
        ....1...
        ....1...
        .00.1..0
    """),
    "gong_face": quartered("""
        ........
        ........
        ......33
        ....3322
        ...32211
        ...32122
        ..321233
        ..321234
    """),
    "knot": mirrored("""
        .......2
        .......2
        ......3.
        .....3.2
        ...33.2.
        ..3.32.3
        ..232.3.
        ...1.2.2
        ....1.2.
        ...11..1
        .......c
        ......dc
        ......32
        ......21
        ......21
        ......1.
    """),
    "boll": mirrored(
        "......ww .ww...w3 .w3..... ..b....w ......w3 ...ww... ...w3..." + " ........" * 4
    ),
}
