"""The art that the engines draw, and what it should look like. Nothing here calls Texelbench."""

import json
import math
import random
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import PIL.Image

BACKGROUND = (220, 230, 240)
FRAME = 160  # pixels a side

Rectangle = tuple[float, float, float, float]  # x, y, width and height in texels, from the top left


class Quad(NamedTuple):
    cell: int
    source: Rectangle
    target: Rectangle

    def inset(self, texels: float) -> "Quad":
        i, j, width, height = self.source
        return self._replace(source=(i + texels, j + texels, width - 2 * texels, height - 2 * texels))


class Drawing(NamedTuple):
    image: Path
    quads: list[Quad]
    width: int
    height: int


class View(NamedTuple):
    zoom: float
    x: float  # the pixel at the drawing's top left
    y: float


class Grid(NamedTuple):
    cell: int
    margin: int = 0
    spacing: int = 0

    def count(self, side: int) -> int:
        return (side - 2 * self.margin + self.spacing) // (self.cell + self.spacing)

    def rectangle(self, index: int, columns: int) -> Rectangle:
        pitch = self.cell + self.spacing
        return self.margin + index % columns * pitch, self.margin + index // columns * pitch, self.cell, self.cell


def load(path: Path) -> np.ndarray:
    return np.asarray(PIL.Image.open(path).convert("RGBA")).astype(float)


def save(texels: np.ndarray, path: Path) -> Path:
    PIL.Image.fromarray(texels.astype(np.uint8), "RGBA").save(path)
    return path


def write_sheet(path: Path) -> list[int]:
    """Green cells of 16 texels between red ones, as on a chess board. Returns the green ones."""
    j, i = np.mgrid[:64, :64]
    is_green = (i // 16 + j // 16) % 2 == 0
    texels = np.full((64, 64, 4), (250, 20, 20, 255))
    texels[is_green, 0] = 20
    texels[is_green, 1] = np.random.default_rng(1).integers(90, 230, (64, 64))[is_green]
    save(texels, path)
    return [cell for cell in range(16) if (cell % 4 + cell // 4) % 2 == 0]


def write_sprite(path: Path) -> Path:
    """A pale ring on clear black."""
    j, i = np.mgrid[:48, :48]
    texels = np.zeros((48, 48, 4))
    texels[abs(np.hypot(i - 22, j - 25) - 13) < 6] = (250, 220, 150, 255)
    return save(texels, path)


def write_horizon(path: Path, side: int) -> Path:
    """Sky above ground, with no clear texels. If it repeats, the ground shows along the top."""
    texels = np.full((side, side, 4), (180, 210, 250, 255))
    texels[side * 2 // 3 :] = (70, 40, 10, 255)
    return save(texels, path)


def write_stripes(path: Path) -> Path:
    """Black and white lines one texel wide, in blocks with some channels off, so that each mip level differs."""
    j, i = np.mgrid[:256, :256]
    blocks = np.random.default_rng(2).integers(0, 4, (32, 32, 4)) > 0
    texels = (blocks[j // 8, i // 8] & (i % 2 == 0)[..., None]) * 255
    texels[..., 3] = 255
    return save(texels, path)


def write_map(path: Path, image: Path, grid: Grid, cells: list[int], side: int) -> Path:
    """A Tiled map of those cells in a seeded order."""
    width, height = PIL.Image.open(image).size
    columns = grid.count(width)
    size = {"tilewidth": grid.cell, "tileheight": grid.cell}
    tile_set = {"firstgid": 1, "name": "tiles", "image": image.name, "imagewidth": width, "imageheight": height}
    tile_set |= size | {"margin": grid.margin, "spacing": grid.spacing}
    tile_set |= {"columns": columns, "tilecount": columns * grid.count(height)}
    layer = {"type": "tilelayer", "id": 1, "name": "ground", "x": 0, "y": 0, "opacity": 1, "visible": True}
    layer |= {
        "width": side,
        "height": side,
        "data": [cell + 1 for cell in random.Random(3).choices(cells, k=side**2)],
    }
    level: dict[str, Any] = {"type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down"}
    level |= size | {"infinite": False, "width": side, "height": side, "tilesets": [tile_set], "layers": [layer]}
    path.write_text(json.dumps(level))
    return path


def write_atlas(path: Path, drawing: Drawing) -> Path:
    """A map's cells as TexturePacker's frames, named by number."""
    width, height = PIL.Image.open(drawing.image).size
    frames: dict[str, Any] = {}
    for quad in drawing.quads:
        x, y, w, h = quad.source
        frames[str(quad.cell)] = {
            "frame": {"x": x, "y": y, "w": w, "h": h},
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, "w": w, "h": h},
            "sourceSize": {"w": w, "h": h},
        }
    meta = {"image": drawing.image.name, "size": {"w": width, "h": height}, "scale": "1"}
    path.write_text(json.dumps({"frames": frames, "meta": meta}))
    return path


def read_drawing(path: Path) -> Drawing:
    """An image as one quad, or the first layer of a map."""
    if path.suffix == ".png":
        width, height = PIL.Image.open(path).size
        return Drawing(path, [Quad(0, (0, 0, width, height), (0, 0, width, height))], width, height)

    level = json.loads(path.read_text())
    tile_set = level["tilesets"][0]
    grid = Grid(tile_set["tilewidth"], tile_set["margin"], tile_set["spacing"])
    quads = [
        Quad(gid - 1, grid.rectangle(gid - 1, tile_set["columns"]), Grid(grid.cell).rectangle(place, level["width"]))
        for place, gid in enumerate(level["layers"][0]["data"])
    ]
    return Drawing(path.parent / tile_set["image"], quads, level["width"] * grid.cell, level["height"] * grid.cell)


def flatten(drawing: Drawing) -> np.ndarray:
    """The drawing over the background, one pixel to a texel."""
    texels = load(drawing.image)
    picture = np.empty((drawing.height, drawing.width, 3))
    for quad in drawing.quads:
        i, j, width, height = map(int, quad.source)
        x, y = map(int, quad.target[:2])
        cell = texels[j : j + height, i : i + width]
        alpha = cell[..., 3:] / 255
        picture[y : y + height, x : x + width] = cell[..., :3] * alpha + np.array(BACKGROUND) * (1 - alpha)
    return picture


def measure_stray_color(frame: Path, drawing: Drawing, view: View) -> float:
    """The most, in codes, that a pixel lies outside the range of the colours that belong near it.

    No filter leaves that range, but bleeding, a fringe, a gap and the wrong art all do.
    """
    reach = max(2, math.ceil(3 / view.zoom))  # texels: the filter's, and a camera that was snapped
    pad = reach + math.ceil(FRAME / view.zoom)
    picture = np.full((drawing.height + 2 * pad, drawing.width + 2 * pad, 3), BACKGROUND, float)
    picture[pad:-pad, pad:-pad] = flatten(drawing)
    i, j = (np.floor((np.arange(FRAME) + 0.5 - origin) / view.zoom).astype(int) + pad for origin in (view.x, view.y))
    steps = range(-reach, reach + 1)
    near = np.stack([picture[np.ix_(j + dj, i + di)] for dj in steps for di in steps])
    pixels = load(frame)[..., :3]
    return float(max(0, (near.min(axis=0) - pixels).max(), (pixels - near.max(axis=0)).max()))


def measure_lost_light(frame: Path, drawing: Drawing, view: View) -> float:
    """How far, in codes, the drawing's mean light in the frame is from that of its texels."""

    def mean(codes: np.ndarray) -> float:
        c = codes / 255
        light = np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4).mean()
        return float(255 * (1.055 * light ** (1 / 2.4) - 0.055))

    rows = slice(math.ceil(view.y), int(view.y + drawing.height * view.zoom))
    columns = slice(math.ceil(view.x), int(view.x + drawing.width * view.zoom))
    return abs(mean(load(frame)[rows, columns, :3]) - mean(flatten(drawing)))
