"""What creatures leave behind."""

SPRITES: dict[str, str] = {
    "talisman": """
        33333332
        32b22b21
        322bb221
        3bbbbbb1
        322b2221
        32bbbb21
        32b22b21
        32bbbb21
        3222b221
        32bbb221
        32b22b21
        322bb221
        32222221
        21.21.11
        ........
    """,
}
