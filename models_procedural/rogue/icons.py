"""An icon for each card, attack and stop, written as strokes on a 24×24 grid.

`line` and `fill` take points; `ring` and `disc` a centre and radius; `arc` also two angles;
`box` and `frame` a corner and a size.
"""

# ruff: noqa: E501

import math

from PIL import Image, ImageDraw, ImageFilter

OVERSAMPLE = 4
MARGIN = 3  # grid units, for the glow
STROKE = 1.6

_BOMB = "disc 10.5 14 7; line 14 9 17 6 19 6.5"
_SHIELD = "line 12 2 20 5 20 12 17.5 18 12 22 6.5 18 4 12 4 5 12 2"
_CARD = "frame 5 2.5 14 19"
ICONS = {
    "score_multiplier": "fill 12 2 14.8 9 22 9.4 16.4 14 18.3 21.4 12 17.3 5.7 21.4 7.6 14 2 9.4 9.2 9",
    "brink": "line 12 2 17 8 19.5 14 18 19 12 22 6 19 4.5 14 7.5 8 9.5 11 12 2; fill 12 12 15 17 12 20 9 17",
    "bounty": "line 7 4 17 4 22 10 12 21 2 10 7 4; line 2 10 22 10; line 10 4 8 10 12 21 16 10 14 4",
    "spin": "box 7 9 10 3.4; box 10.3 12 3.4 4; arc 12 12 10 20 300; fill 15 0.5 21 6 14.5 7",
    "exp_multiplier": "box 3 15 4.5 6; box 9.7 12 4.5 9; box 16.5 9 4.5 12; line 3 11 15 4; fill 13 1.5 20 2 16 7.5",
    "miner": "line 4 21 16.5 7; fill 6 3 14 3 19 6 21.5 12 21.5 18 17.5 10 13 6",
    "double_growth": "line 12 22 12 12; fill 12 15 5 14 2 7 9 8; fill 12 12 14 4.5 22 2 20 10; line 6 22 18 22",
    "slow_fall": "arc 12 11 9.5 180 360; line 2.5 11 21.5 11 12 18 2.5 11; line 12 11 12 18; box 9.5 18 5 5",
    "preview_plus_one": "arc 12 17 12 205 335; arc 12 7 12 25 155; disc 12 12 3.6",
    "hold": "box 9 9 6 6; line 3 10 3 4 17 4; fill 16 0.5 21 4 16 7.5; line 21 14 21 20 7 20; fill 8 16.5 3 20 8 23.5",
    "composure": "line 5 2 19 2; line 5 22 19 22; line 7 2 7 6 17 18 17 22; line 17 2 17 6 7 18 7 22; fill 12 15 16 21 8 21",
    "last_chance": "line 12 21 3.3 11.5; line 12 21 20.7 11.5; arc 7.3 8.3 5.1 140 335; arc 16.7 8.3 5.1 205 400; line 7 12 10 12 11.3 9.5 13 14.5 14.3 12 17 12",
    "sweeper": "line 21 2 13 11; fill 10 9.5 15.5 14.5 11 22 2 16; disc 18 20 1.2; disc 21.5 17 1; disc 22 21.5 0.8",
    "relief": "line 12 1.5 12 7; fill 7 6 17 6 12 12; line 2 14.5 22 14.5; box 3 17 5 5; box 9.5 17 5 5; box 16 17 5 5",
    "stable": "frame 2.5 4 19 16; line 2.5 9.3 21.5 9.3; line 2.5 14.7 21.5 14.7; line 12 4 12 9; line 12 15 12 20; box 7.5 9.3 9 5.4",
    "shield": f"{_SHIELD}; fill 12 5.5 17 7.4 17 12 15.2 16 12 18.4",
    "dam": "fill 14 3 18 3 22 21 14 21; line 2 9 4.5 7 7.5 9 11 7; line 2 14.5 4.5 12.5 7.5 14.5 11 12.5; line 2 20 4.5 18 7.5 20 11 18",
    "aligned": "box 2 3 7 5; box 15 3 7 5; box 2 9.5 7 5; box 15 9.5 7 5; box 2 16 7 5; box 15 16 7 5; line 12 3 12 17; fill 9.8 17 14.2 17 12 22",
    "blast": f"{_BOMB}; disc 21 3.5 1.3; disc 22.3 8 0.9; disc 17 2 0.8",
    "big_blast": "fill 12 0.5 14.5 7 21 3 17.5 10 23.5 12.5 17 15 20 22 13.5 17.5 10.5 23.5 9 17 2 20 6.5 13.5 0.5 9.5 7.5 8.5 5.5 2 10 6",
    "salvage": "arc 12 13 7.5 0 180; line 4.5 13 4.5 8; line 19.5 13 19.5 8; box 2.3 5 4.4 4.5; box 17.3 5 4.4 4.5; fill 12 7 14.5 10.5 12 14 9.5 10.5; disc 12 3 1.2",
    "fuse": "line 2 21 7 21 10 18 9 14 12 11 15 9; fill 17 1 18.5 5.5 23 7 18.5 8.5 17 13 15.5 8.5 11 7 15.5 5.5",
    "combo_bonus": "ring 7.5 15.5 5.5; ring 16.5 8.5 5.5; line 8.5 14.7 15.5 9.3",
    "afterglow": "disc 6 12 3.5; arc 6 12 7.5 305 415; arc 6 12 11.5 313 407; arc 6 12 15.5 320 400",
    "freeze": "line 12 2 12 22; line 3.3 7 20.7 17; line 20.7 7 3.3 17; line 9 3.5 12 6.5 15 3.5; line 9 20.5 12 17.5 15 20.5; line 3 11 7 9.2 6 5; line 21 13 17 14.8 18 19; line 21 11 17 9.2 18 5; line 3 13 7 14.8 6 19",
    "wave": "arc 14 12 9.5 160 320; arc 17.5 11 5.5 90 315; line 5 15 2 17; line 17.5 16.5 22 16.5; line 2 21.5 7 20 12 21.5 17 20 22 21.5",
    "four_line_bonus": "box 2 2.5 13 3.6; box 2 7.6 13 3.6; box 2 12.7 13 3.6; box 2 17.8 13 3.6; frame 18 3 3.8 18",
    "quake": "line 1.5 11 5.5 11 8 5 11 17 14 2 16.5 14 18.5 11 22.5 11; box 2 19 8 3; box 13 19 9 3",
    "streak": "fill 12 2 21 9 21 13.5 12 6.5 3 13.5 3 9; fill 12 10.5 21 17.5 21 22 12 15 3 22 3 17.5",
    "summon": "box 10 1.5 4 15; line 3 13 7 13 7 22 17 22 17 13 21 13; line 5 4 5 8; line 3 6 7 6; line 19.5 3 19.5 6; line 18 4.5 21 4.5",
    "gambler": f"{_CARD}; fill 12 6 16 12 12 18 8 12",
    "kind_bag": "disc 8 7.3 3.8; disc 16 7.3 3.8; disc 8 15 3.8; disc 16 15 3.8; line 12 11 12 19 13.5 23",
    "dice": "frame 3 3 18 18; disc 8 8 1.7; disc 16 8 1.7; disc 12 12 1.7; disc 8 16 1.7; disc 16 16 1.7",
    "drill": "box 7 1.5 10 3; fill 4 6 20 6 18.6 9 6.5 11.5; fill 7.2 13.2 17.8 10.8 15.6 15 9.3 17; fill 10 18.6 14.7 17 12 23.5",
    "perpetual": "arc 6 12 4.5 50 310; arc 18 12 4.5 230 490; line 8.9 8.6 15.1 15.4; line 8.9 15.4 15.1 8.6; disc 12 3.5 1.2; disc 12 20.5 1.2",
    "thunder": "fill 14.5 1 4 13.5 10.5 13.5 8.5 23 20 9.5 13 9.5",
    "cheat": f"{_CARD}; fill 12 5.5 16.3 12 12 13.5 7.7 12; disc 9.9 13 2.2; disc 14.1 13 2.2; fill 12 13 14 18.5 10 18.5",
    "first_strike": "line 5 2 5 22; fill 5 3 21 7.5 5 13; line 2 22 10 22",
    "execute": "fill 21 1 22.5 8 10 17.5 7 14; line 4 12.5 11 20.5; line 7 17 2.5 21.5; disc 18 17 1.2; disc 21 20 0.9",
    "rainbow": "disc 12 4.5 3; disc 19.6 10 3; ring 16.7 19 2.6; disc 7.3 19 3; ring 4.4 10 2.6; disc 12 12.5 1.4",
    "powder": "line 6 7 18 7 20 14 18 22 6 22 4 14 6 7; line 4.8 11 19.2 11; line 4.8 18 19.2 18; line 12 7 12 4 15 2.5; disc 17.5 2 1.3; disc 12 14.5 1.7",
    "mines": "disc 12 12 5.5; line 12 3 12 21; line 3 12 21 12; line 5.6 5.6 18.4 18.4; line 18.4 5.6 5.6 18.4",
    "shock": "disc 12 12 3; arc 12 12 7 140 220; arc 12 12 7 320 400; arc 12 12 11 130 230; arc 12 12 11 310 410",
    "drumroll": "line 4 12 4 19 8 21.5 16 21.5 20 19 20 12; line 4 12 8 9.5 16 9.5 20 12 16 14.5 8 14.5 4 12; line 3 2 10 7; line 21 2 14 7; disc 10 7 1.5; disc 14 7 1.5",
    "echo": "fill 2 4 10 12 2 20; line 9 4 16.5 12 9 20; line 16 6.5 21.5 12 16 17.5",
    "flourish": "fill 12 20 1 10 5 5.5; fill 12 20 7 4 12 2.5 17 4; fill 12 20 19 5.5 23 10; disc 12 20.5 2",
    "sheath": "fill 12 0.5 14.3 4 14.3 15 9.7 15 9.7 4; line 6.5 16 17.5 16; line 12 16 12 21; disc 12 22 1.5; line 5 5 5 10; line 19 5 19 10",
    "near_four": "box 3 9.5 18 3.4; box 3 14.2 18 3.4; box 3 18.9 18 3.4; line 3.5 5 6 5; line 10.7 5 13.3 5; line 18 5 20.5 5",
    "pierce": "line 9 4 4 6 4 12 7 18 10 20.5; line 15 4 20 6 20 12 17 18 14 20.5; line 12 1 12 16; fill 9 15 15 15 12 24",
    "whirl": "arc 12 12 10 180 360; arc 14 12 8 0 180; arc 11.5 12 5.5 180 360; arc 13.5 12 3.5 0 180; disc 12 12 1.3",
    "t_rush": "box 2 3 13 4; box 6.5 7 4 4.5; box 9 13 13 4; box 13.5 17 4 4.5; line 18 5 22 5; line 20 3 20 7",
    "carve": "box 1 6 8 4.5; box 1 11.5 4 4.5; box 19 11.5 4 4.5; box 1 17 8.5 4.5; box 14.5 17 8.5 4.5; line 15 2 15 9; fill 12 8 18 8 15 12.5",
    "all_spin": "box 8 8 3.6 8; box 11.6 12.4 4.6 3.6; arc 12 12 10 200 330; arc 12 12 10 20 150; fill 17.5 7.5 23 4 22.5 10.5; fill 6.5 16.5 1 20 1.5 13.5",
    "cyclone": "line 2 3.5 22 3.5; line 4.5 8 19.5 8; line 8 12.5 19 12.5; line 9 17 16 17; line 8.5 21.5 11.5 21.5",
    "taiji": "ring 12 12 10; arc 12 7 5 270 450; arc 12 17 5 90 270; disc 12 7 1.8; ring 12 17 1.2",
    "thorns": "line 3 21 3 3; line 21 4 7 11 18 18; fill 15 21 23 21.5 19.5 14.5; line 6 5 7.5 7; line 6 18 7.5 15.5",
    "mason": "fill 9 1.5 20 6.5 17.5 12 6.5 7; line 12 9 8.5 17; box 2 18.5 9 4; box 12.5 18.5 9.5 4; box 15 14 7 3.4",
    "bulwark": "line 12 2 20 5 20 12 17.5 18 12 22 6.5 18 4 12 4 5 12 2; fill 12 4.5 13.6 7 13.6 13 10.4 13 10.4 7; line 8.5 14 15.5 14; line 12 14 12 18",
    "quarry": "fill 1 22 8 5 10.5 10 8.5 14 11 17 10 22; fill 23 22 16 3 13 9.5 11.5 14 14 17 13 22",
    "mountain": "fill 1 20 9.5 4 14 12.5 17 8.5 23 20; line 1.5 22.5 22.5 22.5; disc 19.5 3.5 2",
    "purse": "line 8 2.5 16 2.5 14 7 19 12 20.5 18 17 21.5 7 21.5 3.5 18 5 12 10 7 8 2.5; line 9 7 15 7; box 9.8 12.5 4.4 4.4",
    "jackpot": "line 3 4 8 5.5 10.5 9 13 13 12.5 19 19 21 21.5 15 13 13; disc 3 4 1.8; disc 8 5.5 1.8; disc 10.5 9 1.6; disc 13 13 1.8; disc 12.5 19 1.8; disc 19 21 1.8; disc 21.5 15 1.8",
    "interest": "ring 8 16 5.5; box 6.5 14.5 3 3; line 11 9 14 6 16 9 20 4; fill 17 2 23 1 22 7; line 17 14 17 21; line 21 11 21 21",
    "bribe": "fill 1 10 6 13 18 13 23 10 19.5 20 4.5 20; arc 12 12 4.8 180 360; line 12 1.5 12 3.5; line 5.5 4 7 5.5; line 18.5 4 17 5.5",
    "haste": "frame 7 1.5 10 21; line 9.5 5 12 7.5 14.5 5; line 9.5 10 12 12.5 14.5 10; line 9.5 15 12 17.5 14.5 15; line 3 5 3 13; line 21 10 21 18",
    "blind": "arc 12 17 12 205 335; arc 12 7 12 25 155; ring 12 12 3; line 4 21 20 3",
    "burden": "fill 2 12 9 1.5 13 7 16 4 22 12; disc 12 15.5 2; line 5 13.5 8 18.5 16 18.5 19 13.5; line 9 22.5 12 18.5 15 22.5",
    "wrath": "arc 3 3 6.5 0 90; arc 21 3 6.5 90 180; arc 21 21 6.5 180 270; arc 3 21 6.5 270 360; disc 12 12 1.5",
    "debt": "line 5 2 19 2 19 22 16 20 13 22 9 20 5 22 5 2; line 8.5 6.5 15.5 6.5; line 8.5 10 15.5 10; disc 14 15.5 2.5",
    "coin": "ring 12 12 9; frame 9 9 6 6",
    "foe": "line 4 2 7 7; line 20 2 17 7; ring 12 13.5 8.5; fill 6.5 10 11 13 7.5 14; fill 17.5 10 13 13 16.5 14; line 8.5 17 10 18.5 12 17 14 18.5 15.5 17",
    "elite": "fill 3 1 8 6 16 6 21 1 20 11 4 11; line 4.5 11 6 18 12 22.5 18 18 19.5 11; disc 9 14.3 1.4; disc 15 14.3 1.4",
    "event": "arc 12 8 5.5 180 420; line 14.7 12.8 12 14.5 12 16.5; disc 12 21 1.6",
    "rest": "fill 1 10 7 7 12 2 17 7 23 10; line 6 11 6 20; line 18 11 18 20; line 2.5 21 21.5 21; fill 12 12.5 14.3 16.5 12 19 9.7 16.5",
    "shop": "line 8 5 16 5 20 9 20 14 16 18 8 18 4 14 4 9 8 5; line 12 1 12 23; line 9 5 8 11.5 9 18; line 15 5 16 11.5 15 18",
    "forge": "fill 1 9 22 9 22 12 16 14.5 16 18 19 21.5 6 21.5 9 18 9 14.5 4 13; line 12 2 12 6; line 6.5 3 8 6; line 17.5 3 16 6",
    "cleanse": "fill 3 14 21 14 18 21.5 6 21.5; line 8 11 6.5 8 8.5 5 7.5 2.5; line 12.5 11 11 8 13 5 12 1.5; line 17 11 15.5 8 17.5 5 16.5 2.5",
    "slot": "frame 3 3 18 18; line 12 7.5 12 16.5; line 7.5 12 16.5 12",
    "banish": "frame 5 2.5 14 19; line 8.5 8.5 15.5 15.5; line 15.5 8.5 8.5 15.5",
    "daily": "frame 3 5 18 16.5; box 3 5 18 4; line 8 2 8 5; line 16 2 16 5; line 8 15 11 18 16.5 12.5",
    "web": "line 12 2 12 22; line 3.3 7 20.7 17; line 20.7 7 3.3 17; line 12 5.5 17.6 8.7 17.6 15.3 12 18.5 6.4 15.3 6.4 8.7 12 5.5",
    "roots": "line 12 2 12 12 10 22; line 12 9 5 13 3 19; line 12 10 18 14 21 20; line 11.5 15 15 21; line 6 2 18 2",
    "attack_rise": "box 2 17 9 5; box 15 17 7 5; line 12 14 12 7; fill 6 9 18 9 12 1.5",
    "attack_rubble": "box 2 18 5 4.5; box 11 18 11 4.5; box 2 12.5 13 4.5; box 19 12.5 3 4.5; fill 6 9.5 18 9.5 12 2",
    "attack_rocks": "fill 7 10 14 8.5 19.5 13 18.5 20 11 22.5 5 18; line 7 2 7 6; line 12 1 12 5; line 17 2.5 17 7",
    "attack_hex": "box 9.3 5 5.4 5.4; box 15.6 5 5.4 5.4; box 3 11.3 5.4 5.4; box 9.3 11.3 5.4 5.4; line 3 21.5 7 19.5 12 21.5 17 19.5 21 21.5",
    "attack_haste": "line 5 2 12 8 19 2; line 5 9 12 15 19 9; line 5 16 12 22 19 16",
    "attack_mend": "box 9.3 3 5.4 18; box 3 9.3 18 5.4",
    "crown": "fill 2 6 7.5 11 12 3 16.5 11 22 6 20 17 4 17; box 4 18.5 16 2.5",
    "lock": "box 5 11 14 10; arc 12 8 4.3 180 360; line 7.7 8 7.7 11; line 16.3 8 16.3 11",
    "classic": "box 2 7 6 6; box 9 7 6 6; box 16 7 6 6; box 9 14 6 6",
    "left": "line 15 4 7 12 15 20",
    "right": "line 9 4 17 12 9 20",
    "down": "line 4 9 12 17 20 9",
    "drop": "line 6 3 12 9 18 3; line 6 10 12 16 18 10; line 4 21 20 21",
    "turn": "arc 12 12.5 8 10 300; fill 15 1.5 21 8 13 9",
    "turn_back": "arc 12 12.5 8 240 530; fill 9 1.5 3 8 11 9",
}  # fmt: skip


def _trace(pen: ImageDraw.ImageDraw, verb: str, numbers: list[float], unit: float) -> None:
    def at(x: float, y: float) -> tuple[float, float]:
        return (x + MARGIN) * unit, (y + MARGIN) * unit

    x, y, *rest = numbers
    if verb in ("ring", "arc"):
        start, end = rest[1:] or (0, 360)
        angles = [math.radians(start + (end - start) * n / 32) for n in range(33)]
        points = [at(x + rest[0] * math.cos(a), y + rest[0] * math.sin(a)) for a in angles]
    elif verb in ("box", "frame"):
        corners = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
        points = [at(x + dx * rest[0], y + dy * rest[1]) for dx, dy in corners]
    elif verb == "disc":
        pen.circle(at(x, y), rest[0] * unit, 255)
        return
    else:
        points = list(map(at, numbers[::2], numbers[1::2]))
    if verb in ("fill", "box"):
        pen.polygon(points, 255)
        return
    pen.line(points, 255, max(1, round(STROKE * unit)))
    for point in points:
        pen.circle(point, max(0, STROKE * unit / 2 - 0.5), 255)


def icon(name: str, side: int) -> Image.Image:
    """White, in a soft glow: tint it when it is drawn."""
    mask = Image.new("L", (side * OVERSAMPLE,) * 2)
    pen = ImageDraw.Draw(mask)
    for stroke in ICONS[name].split(";"):
        verb, *numbers = stroke.split()
        _trace(pen, verb, list(map(float, numbers)), mask.width / (24 + 2 * MARGIN))
    mask = mask.reduce(OVERSAMPLE)
    glow = mask.filter(ImageFilter.GaussianBlur(side / 26)).point(lambda level: level * 0.55)
    glow.paste(255, mask=mask)
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(glow)
    return image
