#!/usr/bin/env python3
"""Times `texelbench-cli export --as=tiles` beside `vips dzsave --depth one`, on the same PNG.

Needs libvips' command-line tools (Debian's libvips-tools). Exits with 1 if Texelbench is slower by the
clock, or if its tiles are more than 15% larger.
"""

import argparse
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

SIDE = 8192
TILE_SIZE = 256
OVERLAP = 4
SIZE_LIMIT = 1.15


@dataclass
class Result:
    wall_s: float
    cpu_s: float
    tiles: int
    size: int


def children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str], folder: Path) -> Result:
    """Runs a command that writes PNG files below its working folder."""
    folder.mkdir()
    start_wall, start_cpu = time.perf_counter(), children_cpu_s()
    subprocess.run(command, cwd=folder, check=True)
    wall_s, cpu_s = time.perf_counter() - start_wall, children_cpu_s() - start_cpu
    sizes = [path.stat().st_size for path in folder.rglob("*.png")]
    shutil.rmtree(folder)
    return Result(wall_s, cpu_s, len(sizes), sum(sizes))


def make_image(cli: str, sample: str, folder: Path) -> Path:
    """Repeats a sample, turned so that no two tiles are alike, into an opaque RGB PNG."""
    frame, image = folder / "frame.png", folder / f"{sample}.png"
    view = [f"--size={SIDE}x{SIDE}", "--uv=-20,-20,20,20", "--wrap=mirrored-repeat", "--zoom=1", "--rotate=7"]
    subprocess.run([cli, "render", f"sample:{sample}", *view, "-o", frame], check=True)
    subprocess.run(["vips", "extract_band", frame, f"{image}[compression=1]", "0", "--n=3"], check=True)
    return image


def compare(cli: str, image: Path, runs: int, folder: Path) -> bool:
    # libvips counts a tile without its overlap, and the overlap on one side only.
    commands = {
        "texelbench": [cli, "export", str(image), "--as=tiles", "-o", "tiles"]
        + [f"--tile-size={TILE_SIZE}", f"--overlap={OVERLAP}"],
        "vips": ["vips", "dzsave", str(image), "tiles", "--depth=one", "--suffix=.png"]
        + [f"--tile-size={TILE_SIZE - OVERLAP}", f"--overlap={OVERLAP // 2}"],
    }
    rounds = [[measure(command, folder / "out") for command in commands.values()] for _ in range(runs)]
    ours, theirs = (min(results, key=lambda result: result.wall_s) for results in zip(*rounds))

    print(f"{image.name}, best of {runs}")
    for name, best in zip(commands, (ours, theirs)):
        print(f"  {name:10} {best.wall_s:6.2f} s {best.cpu_s:6.2f} s CPU {best.tiles:5} tiles {best.size / 1e6:7.1f} MB")
    print(f"  {'ratio':10} {ours.wall_s / theirs.wall_s:6.2f}   {ours.cpu_s / theirs.cpu_s:6.2f}"
          f" {ours.size / theirs.size:25.2f}")
    return ours.wall_s <= theirs.wall_s and ours.size <= SIZE_LIMIT * theirs.size


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", nargs="*", type=Path, help=f"PNG files; the default is two of {SIDE}×{SIDE}")
    parser.add_argument("--cli", type=Path, default=Path(__file__).parent.parent / "build/src/cli/texelbench-cli")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    cli = str(arguments.cli.resolve())

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        images = arguments.images or [make_image(cli, sample, folder) for sample in ("terrain", "uv-grid")]
        verdicts = [compare(cli, image.resolve(), arguments.runs, folder) for image in images]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
