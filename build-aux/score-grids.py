#!/usr/bin/env python3
"""Scores grid detection on real projects, whose own files say what the grid of each sheet is.

    ninja -C build tests/detect-grids
    build-aux/score-grids.py ~/games/*

Each argument is one project's folder. Tile sets come from Tiled, LDtk, Godot 4 and Ogmo 3 files, and sprite
sheets from the calls that load them in Phaser and HaxeFlixel. The images of Tiled's collections and image layers,
the pages of packed atlases and bitmap fonts, and the textures of glTF models count as having no grid.
An image counts once, whatever its name.
"""

import argparse
import hashlib
import json
import re
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
LEAST_CELLS = 4
IMAGE_SUFFIXES = {".png", ".jpg", ".jpeg"}


class Grid(NamedTuple):
    width: int
    height: int
    margin: int = 0
    spacing: int = 0

    def count_cells(self, size: tuple[int, int]) -> int:
        columns, rows = (
            (side - self.margin + self.spacing) // max(cell + self.spacing, 1)
            for side, cell in zip(size, (self.width, self.height))
        )
        return columns * rows


class Claim(NamedTuple):
    """What a file says of an image: that it is "tiles" or "sprites" in a grid, or "other"."""

    image: str
    kind: str
    grid: Grid | None = None


@dataclass
class Image:
    path: Path
    project: Path
    kind: str = "other"
    truths: set[Grid] = field(default_factory=set)
    guess: Grid = Grid(0, 0)
    is_sure: bool = False
    is_sheet: bool = False

    @property
    def is_right(self) -> bool:
        return self.guess in self.truths


def read_xml(text: str) -> Iterator[Claim]:
    root = ElementTree.fromstring(text)
    for tileset in root.iter("tileset"):
        for image in tileset.findall("image"):
            keys = ("tilewidth", "tileheight", "margin", "spacing")
            yield Claim(image.get("source", ""), "tiles", Grid(*(int(tileset.get(key, 0)) for key in keys)))
    for image in root.findall(".//tile/image") + root.findall(".//imagelayer/image"):
        yield Claim(image.get("source", ""), "other")
    for page in root.findall("pages/page"):
        yield Claim(page.get("file", ""), "other")


def walk(node: Any) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict):
        yield node
    for child in node.values() if isinstance(node, dict) else node:
        if isinstance(child, (dict, list)):
            yield from walk(child)


def is_packed(frames: Any) -> bool:
    """Whether frames differ in size. Where they do not, the packer may well have made a grid."""
    return len({(box["w"], box["h"]) for box in walk(frames) if "x" in box and "w" in box}) > 2


def read_json(text: str) -> Iterator[Claim]:
    for node in walk([json.loads(text)]):
        if "image" in node and "tilewidth" in node:
            keys = ("tilewidth", "tileheight", "margin", "spacing")
            yield Claim(node["image"], "tiles", Grid(*(int(node.get(key, 0)) for key in keys)))
        elif node.get("relPath") and "tileGridSize" in node:
            side = node["tileGridSize"]
            yield Claim(node["relPath"], "tiles", Grid(side, side, node["padding"], node["spacing"]))
        elif "path" in node and "tileSeparationX" in node:
            keys = ("tileWidth", "tileHeight", "tileMarginX", "tileSeparationX")
            yield Claim(node["path"], "tiles", Grid(*(node.get(key, 0) for key in keys)))
        elif "image" in node and ("id" in node and "imagewidth" in node or node.get("type") == "imagelayer"):
            yield Claim(node["image"], "other")
        elif "frames" in node and "image" in node.get("meta", {}) and is_packed([node["frames"]]):
            yield Claim(node["meta"]["image"], "other")
        elif "asset" in node and "meshes" in node:
            yield from (Claim(image.get("uri", ""), "other") for image in node.get("images", []))


def read_godot(text: str) -> Iterator[Claim]:
    def read_vector(section: str, key: str, default: int) -> tuple[int, int]:
        match = re.search(rf"^{key} = Vector2i\((\d+), (\d+)\)", section, re.M)
        return (int(match[1]), int(match[2])) if match else (default, default)

    paths = {key: path for path, key in re.findall(r'ext_resource .*path="res://(.*?)" id="(.*?)"', text)}
    for section in text.split("\n["):
        texture = re.search(r'^texture = ExtResource\("(.*?)"\)', section, re.M)
        if section.startswith('sub_resource type="TileSetAtlasSource"') and texture:
            cell = read_vector(section, "texture_region_size", 16)
            gaps = (read_vector(section, key, 0)[0] for key in ("margins", "separation"))
            yield Claim(paths[texture[1]], "tiles", Grid(*cell, *gaps))


def read_phaser(text: str) -> Iterator[Claim]:
    for image, rest in re.findall(r"""\.spritesheet\(\s*[^,()]+,\s*['"]([^'"]+)['"]\s*,([^()]*)\)""", text):
        named = {key: int(value) for key, value in re.findall(r"(\w+):\s*(\d+)\s*[,}]", rest)}
        if "frameWidth" in named and "frameHeight" in named:
            keys = ("frameWidth", "frameHeight", "margin", "spacing")
            yield Claim(image, "sprites", Grid(*(named.get(key, 0) for key in keys)))
        elif re.fullmatch(r"\s*\d+(\s*,\s*-?\d+)+\s*", rest):
            width, height, _, margin, spacing, *_ = [int(word) for word in rest.split(",")] + [0, 0, 0]
            yield Claim(image, "sprites", Grid(width, height, margin, spacing))


def read_flixel(text: str) -> Iterator[Claim]:
    for image, width, height in re.findall(r'loadGraphic\(("[^"]+"|[\w.]+), true, (\d+), (\d+)', text):
        name = image.strip('"').removeprefix("AssetPaths.").replace("__", ".")
        yield Claim(name, "sprites", Grid(int(width), int(height)))


READERS: dict[str, Callable[[str], Iterator[Claim]]] = {
    **dict.fromkeys((".tmx", ".tsx", ".xml", ".fnt"), read_xml),
    **dict.fromkeys((".tmj", ".tsj", ".json", ".ldtk", ".ogmo", ".gltf"), read_json),
    **dict.fromkeys((".tres", ".tscn"), read_godot),
    **dict.fromkeys((".js", ".ts"), read_phaser),
    ".hx": read_flixel,
}


def find_image(file: Path, name: str, images: list[Path]) -> Path | None:
    """Looks beside the file and in each folder above it, and then for the only image whose path ends so."""
    for folder in file.parents:
        if (path := (folder / name).resolve()) in images:
            return path
    matches = [path for path in images if str(path).endswith("/" + name.lstrip("./"))]
    return matches[0] if len(matches) == 1 else None


def read_project(project: Path) -> Iterator[tuple[Path, Claim]]:
    files = sorted(path for path in project.rglob("*") if path.is_file())
    images: dict[str, list[Path]] = {}
    for path in files:
        if path.suffix.lower() in IMAGE_SUFFIXES:
            images.setdefault(path.name, []).append(path)

    for file in (file for file in files if file.suffix in READERS):
        try:
            claims = list(READERS[file.suffix](file.read_text(encoding="utf-8-sig")))
        except (ValueError, TypeError, LookupError, ElementTree.ParseError):
            continue  # These suffixes have other uses too.
        for claim in (claim for claim in claims if isinstance(claim.image, str)):
            if image := find_image(file, claim.image, images.get(Path(claim.image).name, [])):
                yield image, claim


def read_list(file: Path | None) -> list[Path]:
    return [Path(line).resolve() for line in file.read_text().splitlines()] if file else []


def collect(arguments: argparse.Namespace) -> list[Image]:
    """The images that something is known of."""
    images: dict[bytes, Image] = {}
    others = [(path, Claim("", "other")) for path in read_list(arguments.gridless)]
    for project in (project.resolve() for project in arguments.projects):
        for path, claim in dict.fromkeys([*read_project(project), *others]):
            if path.is_relative_to(project):
                image = images.setdefault(hashlib.sha256(path.read_bytes()).digest(), Image(path, project))
                if claim.grid:
                    image.kind = claim.kind
                    image.truths.add(claim.grid)
    for path in read_list(arguments.skip):
        images.pop(hashlib.sha256(path.read_bytes()).digest(), None)
    return list(images.values())


def detect(program: Path, images: list[Image]) -> Iterator[Image]:
    """Fills in the guesses. Leaves out what does not open, and sheets of too few cells."""
    paths = "".join(f"{image.path}\n" for image in images)
    lines = subprocess.run([program], input=paths, capture_output=True, text=True, check=True).stdout
    for image, line in zip(images, lines.splitlines(), strict=True):
        if not line:
            continue
        width, height, *grid, _, is_sure, is_sheet = line.split()
        image.guess = Grid(*map(int, grid))
        image.is_sure, image.is_sheet = is_sure == "1", is_sheet == "1"
        cells = [truth.count_cells((int(width), int(height))) for truth in image.truths]
        if not cells or max(cells) >= LEAST_CELLS:
            yield image


def print_scores(images: list[Image]) -> None:
    columns: dict[str, Callable[[Image], bool]] = {
        "right": lambda image: image.is_right,
        "right, sure": lambda image: image.is_right and image.is_sure,
        "wrong, sure": lambda image: not image.is_right and image.is_sure,
        "taken as sheet": lambda image: image.is_sheet,
    }
    print(f"{'':8}{'images':>7}" + "".join(f"{name:>16}" for name in columns))
    for kind in ("tiles", "sprites", "other", "all"):
        if group := [image for image in images if kind in (image.kind, "all")]:
            counts = (sum(map(test, group)) for test in columns.values())
            print(f"{kind:8}{len(group):7}" + "".join(f"{n:9} {n / len(group):6.1%}" for n in counts))


def new_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--program", type=Path, default=ROOT / "build/tests/detect-grids")
    parser.add_argument("--gridless", type=Path, help="a file that lists more of the projects' images with no grid")
    parser.add_argument("--skip", type=Path, help="a file that lists images to leave out")
    return parser


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--misses", action="store_true", help="list the images that are wrong")
    arguments = parser.parse_args()

    images = list(detect(arguments.program, collect(arguments)))
    for image in images:
        if arguments.misses and not image.is_right and (image.truths or image.is_sure):
            sure = "sure of" if image.is_sure else "guessed"
            print(f"{image.path}: {sure} {tuple(image.guess)}, not {[tuple(grid) for grid in image.truths]}")
    print_scores(images)


if __name__ == "__main__":
    main()
