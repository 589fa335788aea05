"""Take the README's pictures, by playing the real games: `python tools/gallery.py [NAME...]`."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[1]
WIDTH = 960
FINE = ["--set", "sandbox.quality=high", "--set", "sandbox.view_distance=768"]
FLYING = "tap 新建世界; tap 创造; tap 创建; key space; key space"
FLAT = f"set sandbox.land=flat; set sandbox.view_distance=256; {FLYING}; /time day"
PHOTO = "wait 1; key p; tap shutter"

# The game, and what to do there. A step that begins with `/` is typed into the sandbox's console.
PICTURES = {
    "hub": ("", "wait 1"),
    "landscape": ("sandbox", f"{FLYING}; /time day; /tp -1440 250 300; look -1090 110; {PHOTO}"),
    "courtyard": (
        "sandbox",
        f"{FLAT}; /paste courtyard.schem ~-18 ~-24 ~-1; /tp ~0 ~-19 ~13; look 0 215; {PHOTO}",
    ),
    "pagoda": (
        "sandbox",
        f"{FLAT}; /paste courtyard.schem ~-62 ~-10 ~-1; /paste pagoda.schem ~-12 ~2 ~-1; "
        f"/tp ~18 ~-23 ~19; look -290 20; {PHOTO}",
    ),
    "starsea": (
        "sandbox",
        f"{FLYING}; /give jade_sword; /realm starsea; wait 3; /tp ~-10 ~-20 ~12; wait 6",
    ),
    "handheld": (
        "handheld",
        "wait 4; key enter; wait 1; "
        + "; ".join(
            f"key arrow_{side}; " * n + "down arrow_down; wait 1.6; up arrow_down"
            for side, n in (("left", 4), ("right", 4), ("left", 1), ("right", 2))
        ),
    ),
    "rogue": (
        "rogue",
        "tap Rogue 模式; tap 爆竹娘; key enter; wait 1; "
        + "; ".join(
            f"key arrow_{side}; " * n + "key space; wait 0.5"
            for side, n in (
                ("left", 4),
                ("right", 4),
                ("left", 1),
                ("right", 2),
                ("left", 3),
                ("right", 4),
                ("left", 0),
            )
        )
        + "; wait 4",
    ),
    "words": ("words", "wait 2"),
    "pod": ("pod", "wait 1; key enter; wait 2"),
}


def take(name: str, game: str, steps: str) -> None:
    lines = []
    for step in steps.split("; "):
        lines += ["key /", f"type {step[1:]}", "key enter"] if step[0] == "/" else [step]
    with tempfile.TemporaryDirectory() as folder:
        shot = Path(folder) / "shot.png"
        shutil.copytree(ROOT / "config" / "sandbox" / "blueprints", Path(folder) / "blueprints")
        command = [sys.executable, ROOT / "main.py", "--headless", "--seed", "1", *FINE]
        command += ["--data-dir", folder, "--script", "-", *(["--play", game] if game else [])]
        script = "\n".join(["date 2030-05-01T10:08:00", *lines, f"shot {shot}"])
        subprocess.run(command, input=script, encoding="utf-8", check=True)
        with Image.open(next(Path(folder).glob("screenshots/*.png"), shot)) as picture:
            picture.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
            picture.save(ROOT / "docs" / "gallery" / f"{name}.jpg", quality=88)


if __name__ == "__main__":
    for name in sys.argv[1:] or PICTURES:
        take(name, *PICTURES[name])
