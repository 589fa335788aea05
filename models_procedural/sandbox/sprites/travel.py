"""Map pins, rails, vehicles and tack."""

SPRITES = {
    "mark_pin": """
        ..3332..
        .333222.
        333ww221
        332ww221
        .222221.
        .222211.
        ..2211..
        ...11...
        ...1....
    """,
    "track": """
        ..31......31..
        dd31dddddd31dd
        bb31bbbbbb31bb
        ..31......31..
        ..31..DD..31..
        dd31dDEECd31dd
        bb31bDCCBb31bb
        ..31..BB..31..
        ..31......31..
        dd31dddddd31dd
        bb31bbbbbb31bb
        ..31......31..
    """,
}
