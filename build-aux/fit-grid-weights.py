#!/usr/bin/python3
"""Fits the weights of grid detection to real projects, and rewrites src/asset/grid/tb-grid-weights.c.

The projects are given as to score-grids.py; keep some back to score the result on. Their sheets are also repacked
with gutters, spacings and colour keys, enlarged and cropped, since few real ones are. The fit is a multinomial
logistic regression over each image's candidate grids and "no grid". The candidates depend on the weights, so
rebuild and run it again until they settle. Needs Debian's python3-numpy and python3-pil.
"""

import importlib
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import PIL.Image

sys.dont_write_bytecode = True
scoring = importlib.import_module("score-grids")
Grid = scoring.Grid

HEADER = (scoring.ROOT / "src/asset/grid/tb-grid-evidence.h").read_text()
CLUES = re.findall(r"^  (TB_CLUE_\w+),", HEADER, re.M)
TABLE = scoring.ROOT / "src/asset/grid/tb-grid-weights.c"

N_RIVALS = 80  # the likeliest wrong grids of an image that take part
N_MADE = 1200
MADE_WEIGHT = 0.25
UNSEEN = 0.02  # the credit for "no grid" on a real sheet, as some show none
DECAY = 0.12
STEPS = 300

# Clues that can only speak for a grid, and only against one. Left free, they would fit chance.
FOR = np.array([[bool(re.search("SHARP|PLAIN_CELLS|EXTRUDED|FITS|LEAST_CONTRAST", clue))] for clue in CLUES])
AGAINST = np.array([[bool(re.search("MISSED|NARROW|DEAD|INSIDE|SOONER|STRAY", clue))] for clue in CLUES])


class Case(NamedTuple):
    path: Path
    truths: set[Grid]
    weight: float


def cut_cells(case: Case, rand: random.Random) -> np.ndarray:
    """Up to 10 by 10 cells of a sheet, by row, column, y, x and channel."""
    width, height, margin, spacing = min(case.truths)
    texels = np.asarray(PIL.Image.open(case.path).convert("RGBA"))[margin:, margin:]
    texels = np.pad(texels, ((0, spacing), (0, spacing), (0, 0)))
    rows, columns = len(texels) // (height + spacing), len(texels[0]) // (width + spacing)
    texels = texels[: rows * (height + spacing), : columns * (width + spacing)]
    cells = texels.reshape(rows, height + spacing, columns, width + spacing, 4).swapaxes(1, 2)
    return cells[: rand.randint(3, 10), : rand.randint(3, 10), :height, :width]


def invent_cells(rand: random.Random) -> np.ndarray:
    """Cells that are each a colour, with a grain from none to all noise, as people make for tests."""
    side = rand.choice([8, 8, 16, 16, 16, 18, 20, 24, 32, 32, 48, 64, rand.randint(6, 40), rand.randint(6, 40)])
    most = 64 if side <= 16 and rand.random() < 0.25 else 8
    shape = (rand.randint(1, most), rand.randint(2, most), side + rand.choice([0, 0, 0, 8, side]), side, 4)
    numbers = np.random.default_rng(rand.getrandbits(32))
    grain = rand.choice([1, 1, 8, 32, 32, 64, 128])
    cells = numbers.integers(0, 257 - grain, (*shape[:2], 1, 1, 4)) + numbers.integers(0, grain, shape)
    cells[..., 3] = 255
    if rand.random() < 0.1:  # each the same frame round a plain middle
        cells[:] = numbers.integers(0, 256, 4) | [0, 0, 0, 255]
        cells[:, :, [0, -1], :, 0] ^= 128
        cells[:, :, :, [0, -1], 1] ^= 128
    return (cells if rand.random() < 0.6 else cells.transpose(1, 0, 3, 2, 4)).astype(np.uint8)


def join_cells(cells: np.ndarray) -> np.ndarray:
    return cells.swapaxes(1, 2).reshape(cells.shape[0] * cells.shape[2], -1, 4)


def repack(cells: np.ndarray, rand: random.Random) -> tuple[np.ndarray, Grid]:
    if cells[..., 3].all() and cells.shape[2] % 8 == cells.shape[3] % 8 == 0 and rand.random() < 0.12:
        cells = cells.copy()
        cells[:, :, [0, -1]] = cells[:, :, :, [0, -1]] = (20, 20, 30, 255)
    scale = rand.choice([1, 1, 1, 1, 2, 2, 3, 4]) if cells.shape[2] <= 24 else 1
    cells = cells.repeat(scale, 2).repeat(scale, 3)
    height, width = cells.shape[2:4]
    is_solid = (cells[..., 3] > 0).mean() > 0.6
    is_plain = (cells == cells[:, :, :1, :1]).all()
    style = rand.choice(["packed", "extruded", "extruded", "spaced"] if is_solid else ["packed"] * 3 + ["extruded"])
    margin = spacing = gutter = 0
    if style == "extruded" and not is_plain:
        gutter = rand.choice([1, 1, 1, 2, 2, 4, 8, rand.randint(1, 32)])
        cells = np.pad(cells, ((0, 0), (0, 0), (gutter, gutter), (gutter, gutter), (0, 0)), "edge")
    if style == "spaced" or (gutter and rand.random() < 0.1):
        spacing = rand.choice([0, 0, 1, 1, 1, 2, 2, 2, 3, 4, 8])
        margins = [0, 0, spacing, spacing, spacing // 2]
        margin = rand.choice([*margins, rand.randint(0, 4)]) if spacing else rand.randint(1, 4)

    texels = join_cells(np.pad(cells, ((0, 0), (0, 0), (spacing, 0), (spacing, 0), (0, 0))))[spacing:, spacing:]
    leftovers = [rand.randrange(side) * (rand.random() < 0.1 and not gutter) for side in (height, width)]
    texels = np.pad(texels, (*((margin, margin + leftover) for leftover in leftovers), (0, 0)))
    if leftovers[0] > 4 and rand.random() < 0.6:  # a caption
        caption = texels[2 - leftovers[0] : -1, : len(texels[0]) * 2 // 3]
        caption[np.random.default_rng(1).random(caption.shape[:2]) < 0.3] = (9, 9, 9, 255)
    if rand.random() < 0.2:
        texels[texels[..., 3] < 128] = rand.choice([(255, 0, 255, 255), (0, 0, 0, 255), (0, 128, 128, 255)])
    return texels, Grid(width, height, margin + gutter, spacing + 2 * gutter)


def make_cases(sheets: list[Case], folder: Path) -> Iterator[Case]:
    rand = random.Random(1)
    small = [case for case in sheets if 8 <= min(case.truths).width <= 72 and min(case.truths).height <= 72]
    for number in range(N_MADE):
        source = rand.choices(small, [case.weight**2 for case in small])[0]
        texels, grid = repack(cut_cells(source, rand) if number % 3 else invent_cells(rand), rand)
        if texels[..., 3].any():
            PIL.Image.fromarray(texels).save(folder / f"{number}.png", compress_level=1)
            is_exacting = number % 3 == 0 or grid.spacing == 2 * grid.margin > 0
            yield Case(folder / f"{number}.png", {grid}, MADE_WEIGHT * (1 + is_exacting))


def read_evidence(program: Path, cases: list[Case]) -> tuple[np.ndarray, np.ndarray]:
    """The clues of each case's grids, and which are right. Unused places have a first clue of 0."""
    clues = np.zeros((len(cases), N_RIVALS, len(CLUES)), np.float32)
    is_right = np.zeros((len(cases), N_RIVALS), bool)
    with subprocess.Popen([program, "--evidence"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        for index, case in enumerate(cases):
            process.stdin.write(f"{case.path}\n".encode())
            process.stdin.flush()
            count = int.from_bytes(process.stdout.read(4), "little")
            rows = np.frombuffer(process.stdout.read(8 * count * (5 + len(CLUES))), np.float64)
            rows = rows.reshape(count, 5 + len(CLUES))
            right = np.zeros(count, bool)
            for truth in case.truths:
                right |= (rows[:, :4] == truth).all(1)
            order = np.lexsort((-rows[:, 4], ~right))[:N_RIVALS]
            clues[index, : len(order)], is_right[index, : len(order)] = rows[order, 5:], right[order]
    return clues, is_right


def fit(weights: np.ndarray, cases: list[Case], clues: np.ndarray, is_right: np.ndarray) -> np.ndarray:
    """Adam, on the likelihood of the right answer, and on that of the right grid given that there is one."""
    is_sheet = is_right.any(1)
    importance = np.array([case.weight * (found or not case.truths) for case, found in zip(cases, is_sheet)])

    # Checkers and enlarged dots are refused later, by what their cells hold. They are not to count against tiles.
    importance[~is_sheet & (clues[:, 0, CLUES.index("TB_CLUE_PLAIN_CELLS")] > 0)] = 0
    none_credit = np.where(is_sheet, UNSEEN, 1)[:, None]
    flat = clues.reshape(-1, len(CLUES))
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, STEPS + 1):
        sums = (flat @ weights).reshape(len(cases), N_RIVALS, -1).astype(np.float64)
        best = np.maximum.reduce(list(sums.transpose(2, 0, 1)))
        odds = np.exp(best) * clues[..., 0]
        right = odds * is_right
        total, total_right = odds.sum(1, keepdims=True) + 1e-300, right.sum(1, keepdims=True) + 1e-300
        pull = right / (total_right + none_credit) - odds / (total + 1)
        pull += is_sheet[:, None] * (right / total_right - odds / total) * total_right / (total_right + 0.003 * total)
        pulls = (pull * importance[:, None])[..., None] * (sums == best[..., None])
        gradient = flat.T @ pulls.reshape(len(flat), -1).astype(np.float32)
        gradient[1:] -= DECAY * (weights[1:] + 2 * (weights[1:] - weights[1:].mean(1, keepdims=True)))
        mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
        rate = 0.12 * (1 - step / STEPS)
        weights = weights + rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
        weights = weights.clip(np.where(FOR, 0, -np.inf), np.where(AGAINST, 0, np.inf)).astype(np.float32)
    return weights


def read_weights() -> np.ndarray:
    rows = dict(re.findall(r"\[(TB_CLUE_\w+)\] *= *\{(.*?)\}", TABLE.read_text()))
    return np.array([rows.get(clue, "0, 0, 0").split(",") for clue in CLUES], np.float32)


def write_weights(weights: np.ndarray) -> None:
    texts = (", ".join(f"{weight:.2f}" for weight in row) for row in weights)
    rows = "".join(f"  [{clue}] = {{ {text} }},\n" for clue, text in zip(CLUES, texts))
    TABLE.write_text(
        "/* Written by build-aux/fit-grid-weights.py. Fit them again after any change to a clue. */\n"
        '#include "asset/grid/tb-grid-evidence.h"\n\n'
        f"const double tb_grid_weights[TB_N_CLUES][TB_N_WEIGHTS] = {{\n{rows}}};\n"
    )


def main() -> None:
    arguments = scoring.new_parser(__doc__).parse_args()
    images = list(scoring.detect(arguments.program, scoring.collect(arguments)))

    # One project's sheets are much alike, so that many of them count for little more than a few.
    sizes = Counter((image.project, image.kind) for image in images)
    cases = [Case(image.path, image.truths, min(4 / sizes[image.project, image.kind] ** 0.5, 1)) for image in images]
    with tempfile.TemporaryDirectory() as folder:
        cases += list(make_cases([case for case in cases if case.truths], Path(folder)))
        evidence = read_evidence(arguments.program, cases)
    write_weights(fit(read_weights(), cases, *evidence))


if __name__ == "__main__":
    main()
