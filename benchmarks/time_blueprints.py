"""Reading, drawing and exporting blueprints, in CPU time, against unpacking the same file."""

import gzip
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from game.engine.jobs import Progress
from game.sandbox.blueprints import files
from game.sandbox.blueprints.conversion import Conversion
from game.sandbox.client.blueprints.exports import as_glb, as_vox
from game.sandbox.client.blueprints.library import encode
from game.sandbox.client.blueprints.thumbnail import thumbnail
from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.content.loading import load_content
from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.clips import Clip


def town(content: Content, side: int) -> Array:
    """Rooms of eight blocks, in courses of mixed stuff, under a roof of stairs."""
    names = ("bricks", "bricks", "plaster", "planks", "glass")
    walls = [content.blocks[name].number for name in names]
    z, y, x = np.indices((side // 2, side, side)) % 8 == 0
    numbers = np.random.default_rng(1).choice(walls, (side // 2, 1, 1)) * (x | y | z)
    numbers[-1, ::2] = content.blocks["roof_tiles_stairs"].number
    return np.array(numbers, np.uint16)


def seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def converted(data: bytes, content: Content) -> Clip:
    return Conversion(files.decode(data), content).clip()


def main() -> None:
    content = load_content()
    blocks, looks = content.blocks, looks_of(content.blocks)
    for side in (24, 200):
        numbers = town(content, side)
        data, voxels = encode(Clip.of(numbers, blocks), blocks, "城"), as_vox(numbers, blocks)
        converted(voxels, content)  # the first match measures every block's colour
        floor = seconds(partial(gzip.decompress, data))
        print(f"{numbers.size:,} cells; gunzip takes {1000 * floor:.1f} ms")
        jobs: dict[str, Callable[[], object]] = {
            "read .schem": partial(converted, data, content),
            "read and match .vox": partial(converted, voxels, content),
            "thumbnail": partial(thumbnail, numbers, looks),
            "write .vox": partial(as_vox, numbers, blocks),
            "write .glb": partial(as_glb, numbers, blocks, "城", Progress()),
        }
        for name, job in jobs.items():
            taken = seconds(job)
            print(f"  {name:20} {1000 * taken:7.0f} ms {taken / floor:7.0f}×")


if __name__ == "__main__":
    main()
