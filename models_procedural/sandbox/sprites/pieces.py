"""Paint, and the key that turns a piece."""

SPRITES = {
    "paint_pot": """
        ..........dc
        .........dc.
        ........dc..
        .......DC...
        ..bcccDCcb..
        .b33343322b.
        .bc322222cb.
        .dcc2cc2ccb.
        .dcc2ccccbb.
        .dcc1ccccbb.
        .dccccccbbb.
        ..bbbbbbbb..
    """,
    "turn_piece": """
        ....2222....
        ..22222222.2
        .222....2222
        .22......222
        22......2222
        22..........
        22..........
        22........22
        .22......22.
        .222....222.
        ..22222222..
        ....2222....
    """,
}
