#!/usr/bin/env python3
"""Compares how Texelbench and Tiled's tmxrasterizer draw the maps of real projects.

    ninja -C build src/cli/texelbench-cli
    build-aux/score-maps.py ~/games/*
    build-aux/score-maps.py --export='--gutter=1' ~/games/*

Each argument is one project's folder, and gives a seeded sample of its maps. Both programs draw one pixel to a
texel with nearest filters. Tiled is given the map without the shapes, text and points that Texelbench does not
draw. With --export, Tiled draws each map and its export instead, and the export is diagnosed.
"""

import argparse
import json
import math
import os
import random
import shlex
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
import PIL.Image

CLI = Path(__file__).resolve().parent.parent / "build/src/cli/texelbench-cli"
BACKGROUND = (96, 32, 128)
TOLERANCE = 4  # codes: Qt rounds each premultiplied layer to 8 bits
MAX_SIDE = 8192  # of the middle of a map, which is what is compared
NEAREST = ["--zoom=1", "--min-filter=nearest", "--mag-filter=nearest"]
LAYERS = {"layer", "tilelayer", "objectgroup", "imagelayer"}

Node = ElementTree.Element | dict[str, Any]


class Outcome(NamedTuple):
    verdict: str
    detail: str = ""


def load(path: Path) -> Node:
    text = path.read_bytes()
    return json.loads(text) if text.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"{" else ElementTree.fromstring(text)


def is_map(path: Path) -> bool:
    if path.suffix != ".json":
        return path.suffix in (".tmx", ".tmj")
    text = path.read_bytes()
    return all(key in text for key in (b'"tilesets"', b'"layers"', b'"tilewidth"', b'"orientation"'))


def get_children(node: Node) -> list[Node]:
    if not isinstance(node, dict):
        return list(node)
    values = [value for value in node.values() if isinstance(value, (list, dict))]
    items = [item for value in values for item in (value if isinstance(value, list) else [value])]
    return [item for item in items if isinstance(item, dict)]


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in get_children(node):
        yield from walk(child)


def write_without_shapes(root: Node, folder: Path, copy: Path) -> None:
    for node, name in product(walk(root), ("source", "image")):
        fields = node if isinstance(node, dict) else node.attrib
        if fields.get(name) and isinstance(fields[name], str):
            fields[name] = str(folder / fields[name].replace("\\", "/"))
    for node in list(walk(root)):
        if isinstance(node, dict) and isinstance(node.get("objects"), list):
            node["objects"] = [one for one in node["objects"] if one.get("gid")]
        elif not isinstance(node, dict) and node.tag == "objectgroup":
            node[:] = [one for one in node if one.get("gid")]
    copy.write_bytes(json.dumps(root).encode() if isinstance(root, dict) else ElementTree.tostring(root))


def list_offsets(node: Node, outer: tuple[float, float] = (0, 0)) -> Iterator[tuple[float, float]]:
    for layer in get_children(node):
        kind = layer.get("type") if isinstance(layer, dict) else layer.tag
        names = ("x", "y") if kind == "imagelayer" and layer.get("offsetx") is None else ("offsetx", "offsety")
        if kind == "group" or kind in LAYERS:
            offset = (outer[0] + float(layer.get(names[0], 0)), outer[1] + float(layer.get(names[1], 0)))
            yield from list_offsets(layer, offset) if kind == "group" else [offset]


def find_middle(root: Node) -> list[float]:
    """From the middle of a finite map to that of Tiled's picture, which has margins for the layers' offsets."""
    offsets = [(0.0, 0.0), *list_offsets(root)]
    return [(math.ceil(max(values)) - math.ceil(-min(values))) / 2 for values in zip(*offsets)]


def run(*command: object) -> subprocess.CompletedProcess[str]:
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, env=environment, check=False)


def detach_templates(path: Path, scratch: Path) -> Path:
    """tmxrasterizer 1.8 reads no templates, so Tiled itself writes them into a copy."""
    copy = scratch / "detached.tmx"
    if not any(node.get("template") for node in walk(load(path))):
        return path
    return copy if run("tiled", "--export-map", "--detach-templates", path, copy).returncode == 0 else path


def rasterize(path: Path, picture: Path) -> np.ndarray | None:
    """The middle of Tiled's picture, over the background."""
    if run("tmxrasterizer", "--no-smoothing", path, picture).returncode != 0:
        return None
    with PIL.Image.open(picture) as whole:
        left, top = (max(side - MAX_SIDE, 0) // 2 for side in whole.size)
        image = whole.crop((left, top, whole.width - left, whole.height - top)).convert("RGBA")
    image = PIL.Image.alpha_composite(PIL.Image.new("RGBA", image.size, BACKGROUND), image)
    return np.asarray(image, np.int16)[..., :3]


def render(path: Path, like: np.ndarray, pan: list[float], picture: Path) -> np.ndarray:
    view = [f"--size={like.shape[1]}x{like.shape[0]}", f"--pan={pan[0]},{pan[1]}"]
    background = f"--background=#{bytes(BACKGROUND).hex()}"
    run(CLI, "render", path, *NEAREST, *view, background, "-o", picture).check_returncode()
    with PIL.Image.open(picture) as image:
        return np.asarray(image.convert("RGB"), np.int16)


def find_shift(ours: np.ndarray, theirs: np.ndarray) -> list[int]:
    """By phase correlation."""
    first, second = (np.fft.rfft2(np.abs(image - BACKGROUND).sum(axis=2)) for image in (ours, theirs))
    cross = first * np.conj(second)
    peaks = np.fft.irfft2(cross / (np.abs(cross) + 1e-9), ours.shape[:2])
    at = np.unravel_index(peaks.argmax(), peaks.shape)
    return [(int(at[axis]) + side // 2) % side - side // 2 for axis, side in enumerate(peaks.shape)][::-1]


def find_differences(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return (np.abs(first - second) > TOLERANCE).any(axis=-1)


def judge(ours: np.ndarray, theirs: np.ndarray) -> Outcome:
    """Qt rounds positions and steps through stretched or turned tiles in its own way. That can move a texel by a
    pixel, so a colour that the other picture has beside it counts apart."""
    rows, columns = np.nonzero(find_differences(ours, theirs))
    if len(rows) == 0:
        return Outcome("matches")

    is_far = np.ones(len(rows), bool)
    for down, across in product((-1, 0, 1), repeat=2):
        near = np.clip(rows + down, 0, ours.shape[0] - 1), np.clip(columns + across, 0, ours.shape[1] - 1)
        is_far &= find_differences(ours[rows, columns], theirs[near])
        is_far &= find_differences(ours[near], theirs[rows, columns])
    detail = f"{len(rows)} of {ours.size // 3} pixels, {is_far.sum()} by more than a pixel's shift"
    return Outcome("differs" if is_far.any() else "matches within a pixel", detail)


def compare_drawing(path: Path, scratch: Path) -> Outcome:
    detached = detach_templates(path, scratch)
    root = load(detached)
    copy = scratch / ("map.json" if isinstance(root, dict) else "map.tmx")
    write_without_shapes(root, detached.parent, copy)
    theirs = rasterize(copy, scratch / "theirs.png")
    if theirs is None:
        return Outcome("opens, and Tiled refuses it")
    if (theirs == BACKGROUND).all():
        return Outcome("opens, and Tiled draws nothing")

    picture = scratch / "ours.png"
    pans = [find_middle(root)]
    if root.get("infinite") in ("1", True):
        # Tiled's picture is of whole chunks, and ours of the tiles alone, whose middle may lie within a texel.
        x, y = find_shift(render(path, theirs, [0.25, 0.25], picture), theirs)
        pans = [[x + across, y + down] for across, down in product((0, 0.5), repeat=2)]
    pictures = (render(path, theirs, pan, picture) for pan in pans)
    return judge(min(pictures, key=lambda ours: int(find_differences(ours, theirs).sum())), theirs)


def compare_export(path: Path, scratch: Path, options: list[str]) -> Outcome:
    exported = scratch / "out" / path.name
    result = run(CLI, "export", path, "--as=atlas", *options, "-o", exported)
    if result.returncode != 0:
        return Outcome("is not exported", result.stderr.strip())

    before, after = (rasterize(detach_templates(one, scratch), scratch / "theirs.png") for one in (path, exported))
    if before is None:
        return Outcome("is exported, and Tiled refuses the original")
    if after is None or after.shape != before.shape:
        return Outcome("differs", "Tiled refuses the export, or gives it another size")
    if not np.array_equal(before, after):
        return Outcome("differs", judge(after, before).detail)

    view = ["--size=320x240", "--zoom=1.7", "--min-filter=linear", "--mag-filter=linear"]
    findings = json.loads(run(CLI, "diagnose", exported, "--json", *view).stdout)["findings"]
    causes = ", ".join(finding["cause"] for finding in findings)
    return Outcome("is the same, with findings" if causes else "is the same and clean", causes)


def score(path: Path, scratch: Path, export: str | None) -> Outcome:
    opened = run(CLI, "render", path, "--size=8x8", "-o", scratch / "ours.png")
    if opened.returncode != 0:
        return Outcome("is refused", opened.stderr.strip())
    outcome = compare_export(path, scratch, shlex.split(export)) if export else compare_drawing(path, scratch)
    return outcome._replace(detail=" ".join([outcome.detail, *opened.stderr.splitlines()[:2]]).strip())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--cap", type=int, default=5, help="the most maps to take from one project")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--export", metavar="OPTIONS", help="score exports with these options")
    arguments = parser.parse_args()

    PIL.Image.MAX_IMAGE_PIXELS = None
    verdicts: Counter[str] = Counter()
    n_projects = 0
    for project in arguments.projects:
        maps = sorted(path for path in project.resolve().rglob("*") if path.is_file() and is_map(path))
        n_projects += bool(maps)
        for path in random.Random(arguments.seed).sample(maps, min(arguments.cap, len(maps))):
            with tempfile.TemporaryDirectory() as scratch:
                outcome = score(path, Path(scratch), arguments.export)
            verdicts[outcome.verdict] += 1
            print(f"{outcome.verdict}\t{path}\t{outcome.detail}", flush=True)

    print(f"\n{verdicts.total()} maps from {n_projects} projects")
    for verdict, count in verdicts.most_common():
        print(f"{count:5} {verdict}")


if __name__ == "__main__":
    main()
