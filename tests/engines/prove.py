#!/usr/bin/python3
"""Proves the engine presets, and the cures worded for them, in the engines themselves.

    apt install love python3-sdl2 chromium npm python3-numpy python3-pil xvfb xauth
    ninja -C build src/cli/texelbench-cli
    xvfb-run tests/engines/prove.py [ENGINE…]
    xvfb-run tests/engines/prove.py --sheet=tiles.png --cell=16

npm fetches phaser 3.90.0, pixi.js 8.23.0, three 0.188.0 and babylonjs 9.39.0 into the work folder, which also keeps
every frame. Each engine draws each case with its own defaults, and then:

  match    The reference under --engine must have no pixel outside in the engine's frame.
  fault    diagnose must find something if, and only if, that frame has a fault by art.py's measure.
  cure     Each cure that diagnose offers is applied, as exported files and as its lines of code, word for word.
           The fault must then be gone from the engine's frame.
  check    check, which has no camera, must find that fault too, and none in a picture that the engine draws clean.
  fix      The fault must be gone once the engine loads fix's copy, and runs the lines that fix leaves to the person.
  control  Every other preset that draws the cases differently must fail to match.

It exits with 1 if any of these fails that KNOWN does not list.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import art
import engines
import numpy as np

ROOT = Path(__file__).resolve().parents[2]
CLEAN = 4  # codes of a fault that are only rounding
PLAIN = 16  # codes that anyone would see

# Every corner falls on an odd sixteenth of a pixel: on the coarsest grid that a rasteriser may have, but on no sample.
NEAR = art.View(602 / 256, 21 + 5 / 16, 18 + 11 / 16)
FAR = art.View(90 / 256, 21 + 5 / 16, 18 + 11 / 16)

# Phaser's pixelArt rounds its camera down to whole texels. These are within half a pixel of such a place, or on one.
WHOLE = art.View(3, 22 + 11 / 16, 19 + 13 / 16)
TIE = art.View(3, 22.5, 19.5)
UNEVEN = art.View(2.5, 22.5, 17.5)

FRACTIONAL_CELLS = ("love", "three.js", "babylon")  # whose games take any source rectangle

# What fails today, as patterns for the engine, case, check and result. docs/engines.md explains each.
KNOWN = (
    "three.js sprite match ",
    "babylon trimmed map (match|cure|fix) ",
    "babylon (uneven )?tie cure .* msaa=1$",
)


class Case(NamedTuple):
    name: str
    use: str
    source: Path
    view: art.View
    is_pixel_art: bool = False
    keys: tuple[str, ...] = ()  # a setting that is not the engine's default, and the lines that make it
    lines: tuple[str, ...] = ()
    is_tie: bool = False  # each GPU rounds one its own way, so a sweep must find it, and it need not show
    measure: Callable[[Path, art.Drawing, art.View], float] = art.measure_stray_color


class Result(NamedTuple):
    check: str
    holds: bool
    text: str


def get_engine_options(case: Case, engine: str) -> list[str]:
    keys = [f"engine={engine}", f"use={case.use}", f"pixel-art={str(case.is_pixel_art).lower()}", *case.keys]
    return [f"--{key}" for key in keys]


def get_lines(cure: dict[str, Any]) -> list[str]:
    """Its other steps are sentences."""
    return [step for step in cure["engine_steps"] if not step.endswith(".")]


def name_cure(cure: dict[str, Any]) -> str:
    return " ".join(f"{key}={value}" for key, value in cure["fix"].items())


def combine(cures: list[dict[str, Any]]) -> dict[str, Any]:
    keys = {key: value for cure in cures for key, value in cure["fix"].items()}
    if "gutter" in keys:
        keys["gutter"] = max(int(cure["fix"].get("gutter", 0)) for cure in cures)
    return {
        "fix": keys,
        "engine_steps": list(dict.fromkeys(step for cure in cures for step in cure["engine_steps"])),
        "engine_can": all(cure["engine_can"] for cure in cures),
    }


def is_match(case: Case, match: dict[str, Any]) -> bool:
    """Stricter than the verdicts, which permit any mix on an edge with MSAA: only a tie excuses more than rounding."""
    is_close = case.is_tie or sum(match["histogram"][CLEAN + 1 :]) <= match["causes"]["texel-tie"]
    return is_close and match["outside"] == match["unjudged"] == 0


def describe_match(match: dict[str, Any]) -> str:
    text = f"{match['outside']} outside, {match['unjudged']} unjudged, largest error {match['max_error']}"
    return text + (f", {ties} ties" if (ties := match["causes"]["texel-tie"]) else "")


class Proof:
    """One engine's cases. plan() them all, have the engine draw `shots`, and then judge."""

    def __init__(self, engine: str, cli: Path, folder: Path) -> None:
        self.engine, self.cli, self.folder = engine, cli, folder
        self.shots: list[engines.Shot] = []
        self.frames: dict[str, Path] = {}
        self.causes: dict[str, list[str]] = {}
        self.impossible_advice: dict[str, str] = {}
        self.repairs: dict[str, Path] = {}
        self.cures: dict[str, dict[str, Path | None]] = {}

    def ask(self, *arguments: str | Path) -> Any:
        run = subprocess.run([self.cli, *arguments, "--json"], capture_output=True, text=True, check=False)
        if run.returncode not in (0, 1):
            raise subprocess.SubprocessError(run.stderr)
        return json.loads(run.stdout)

    def get_options(self, case: Case, engine: str) -> list[str]:
        drawing, view = art.read_drawing(case.source), case.view
        pan_x = (art.FRAME / 2 - view.x) / view.zoom - drawing.width / 2
        pan_y = (art.FRAME / 2 - view.y) / view.zoom - drawing.height / 2
        keys = [f"zoom={view.zoom}", f"pan={pan_x},{pan_y}", f"size={art.FRAME}x{art.FRAME}"]
        keys += ["background=#" + bytes(art.BACKGROUND).hex()] + ([] if case.use == "tile-map" else ["layout=quad"])
        return get_engine_options(case, engine) + [f"--{key}" for key in keys]

    def get_file(self, case: Case) -> Path:
        """What the engine loads, and so what a cure must rewrite."""
        if self.engine == "pixi" and case.use == "tile-map":
            return art.write_atlas(case.source.with_suffix(".atlas.json"), art.read_drawing(case.source))
        return case.source

    def add_shot(self, case: Case, file: Path, lines: list[str], inset: float = 0) -> Path:
        is_map = case.use == "tile-map" and self.engine != "pixi"
        drawing = art.read_drawing(file) if is_map else art.read_drawing(case.source)._replace(image=file)
        if inset:
            drawing = drawing._replace(quads=[quad.inset(inset) for quad in drawing.quads])
        frame = self.folder / f"{len(self.shots):02}-{case.name.replace(' ', '-')}.png"
        self.shots.append(
            engines.Shot(frame, case.use, file, drawing, case.view, case.is_pixel_art, [*case.lines, *lines])
        )
        return frame

    def add_cure(self, case: Case, cure: dict[str, Any]) -> Path | None:
        """None if the engine, or its game here, cannot do that."""
        keys, file = cure["fix"], self.get_file(case)
        if not cure["engine_can"] or ("inset" in keys and self.engine not in FRACTIONAL_CELLS):
            return None
        if exports := " ".join(step for step in cure["engine_steps"] if step.startswith("Export")):
            kind = "dds" if "DDS" in exports else "atlas" if case.use == "tile-map" else "image"
            cured = self.folder / f"cured-{len(self.shots):02}" / ("levels.dds" if kind == "dds" else file.name)
            self.ask("export", file, f"--as={kind}", *(f"--{key}={value}" for key, value in keys.items()), "-o", cured)
            file = cured
        lines = get_lines(cure)
        if keys.get("snap") == "camera" and not lines:
            case = case._replace(view=art.View(case.view.zoom, round(case.view.x), round(case.view.y)))
        return self.add_shot(case, file, lines, float(keys.get("inset", 0)))

    def add_repair(self, case: Case) -> Path:
        file, copy = self.get_file(case), self.folder / f"fixed-{len(self.shots):02}"
        (asset,) = self.ask("fix", file, *get_engine_options(case, self.engine), "-o", copy)["assets"]
        left = combine([finding["fix_details"][0] for finding in asset["findings"]])
        return self.add_shot(case, copy / file.name, get_lines(left))

    def plan(self, case: Case) -> None:
        self.frames[case.name] = self.add_shot(case, self.get_file(case), [])
        sweep = ["--sweep"] if case.is_tie else []
        diagnosis = self.ask("diagnose", case.source, *self.get_options(case, self.engine), *sweep)
        findings = diagnosis["findings"]
        self.causes[case.name] = [finding["cause"] for finding in findings]

        if findings:
            self.repairs[case.name] = self.add_repair(case)

        # Where a view has several faults, it takes a cure for each: the first listed, or the one offered for them all.
        cures = findings[0]["fix_details"] if findings else []
        if len(findings) > 1:
            cures = [combine([finding["fix_details"][0] for finding in findings]), diagnosis]
        if findings and not diagnosis["engine_can"]:
            self.impossible_advice[case.name] = name_cure(diagnosis)
        self.cures[case.name] = {name_cure(cure): self.add_cure(case, cure) for cure in cures}

    def compare(self, case: Case, engine: str) -> Any:
        return self.ask("compare", case.source, *self.get_options(case, engine), f"--against={self.frames[case.name]}")

    def judge(self, case: Case) -> Iterator[Result]:
        def measure(frame: Path) -> float:
            return case.measure(frame, art.read_drawing(case.source), case.view)

        match = self.compare(case, self.engine)
        yield Result("match", is_match(case, match), describe_match(match))

        fault, causes = measure(self.frames[case.name]), self.causes[case.name]
        yield Result(
            "fault",
            bool(causes) if fault > CLEAN else case.is_tie or not causes,
            f"{fault:.0f}: {', '.join(causes) or 'no finding'}",
        )
        if advice := self.impossible_advice.get(case.name):
            yield Result("advice", False, f"the engine cannot do {advice}")
        for name, frame in self.cures[case.name].items():
            if frame:
                left = measure(frame)
                yield Result("cure", left <= CLEAN, f"{left:.0f} left by {name}")
            else:
                yield Result("skip", True, name)

        (asset,) = self.ask("check", self.get_file(case), *get_engine_options(case, self.engine))["assets"]
        found = [f"{finding['cause']} ({finding['severity']})" for finding in asset["findings"]]
        holds = bool(found) if fault > CLEAN else case.use == "tile-map" or not found  # a map has other cameras
        yield Result("check", holds, ", ".join(found) or "no finding")
        if repair := self.repairs.get(case.name):
            yield Result("fix", measure(repair) <= CLEAN, f"{measure(repair):.0f} left")

    def render(self, case: Case, engine: str) -> np.ndarray:
        path = self.folder / f"reference-{case.name.replace(' ', '-')}-{engine}.png"
        if not path.exists():
            self.ask("render", case.source, *self.get_options(case, engine), "-o", path)
        return art.load(path)

    def control(self, cases: list[Case], other: str) -> Result:
        differs = False
        for case in cases:
            if abs(self.render(case, other) - self.render(case, self.engine)).max() > PLAIN:
                differs = True
                if not is_match(case, match := self.compare(case, other)):
                    return Result("control", True, f"{other}, {case.name}: {describe_match(match)}")
        return Result(
            "control", not differs, f"{other}: {'differs, and yet matches' if differs else 'draws these alike'}"
        )


def make_map_cases(folder: Path, sheet: Path, grid: art.Grid, cells: list[int]) -> list[Case]:
    level = art.write_map(folder / "level.json", sheet, grid, cells, 96 // grid.cell + 1)
    return [Case("map", "tile-map", level, NEAR), Case("pixel-art map", "tile-map", level, WHOLE, True)]


def make_cases(engine: str, folder: Path) -> list[Case]:
    sheet, sprite = folder / "tiles.png", art.write_sprite(folder / "ring.png")
    cases = make_map_cases(folder, sheet, art.Grid(16), art.write_sheet(sheet))
    cases += [Case("sprite", "sprite", sprite, NEAR), Case("pixel-art sprite", "sprite", sprite, WHOLE, True)]
    cases += [
        Case(f"horizon {side}", "sprite", art.write_horizon(folder / f"horizon-{side}.png", side), NEAR)
        for side in (32, 48)
    ]
    stripes = art.write_stripes(folder / "stripes.png")
    cases += [Case("far sprite", "sprite", stripes, FAR), cases[0]._replace(name="far map", view=FAR)]
    cases += [cases[1]._replace(name="tie", view=TIE, is_tie=True)]
    cases += [cases[1]._replace(name="uneven tie", view=UNEVEN, is_tie=True)]
    if engine == "sdl":
        keys, lines = ("mag-filter=linear", "min-filter=linear"), (
            "SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);",
        )
        cases += [case._replace(name=f"linear {case.name}", keys=keys, lines=lines) for case in (cases[0], cases[2])]
    if engine in ("three.js", "babylon"):
        cases += [Case("near material", "material", folder / "horizon-32.png", NEAR)]
        cases += [Case("far material", "material", stripes, FAR, measure=art.measure_lost_light)]
    return cases


def make_sheet_cases(folder: Path, sheet: Path, grid: art.Grid) -> list[Case]:
    copy = Path(shutil.copy(sheet, folder / "tiles.png"))
    height, width = art.load(copy).shape[:2]
    return make_map_cases(folder, copy, grid, list(range(grid.count(width) * grid.count(height))))


def untrim(cases: list[Case]) -> list[Case]:
    """Babylon.js trims a hundredth from each side of a sprite, which no key imitates. Two cases keep that default."""
    trimmed = [case._replace(name=f"trimmed {case.name}") for case in cases if case.name in ("map", "sprite")]
    return [case if case.use == "material" else case._replace(lines=("epsilon(0)",)) for case in cases] + trimmed


def prove(engine: str, options: argparse.Namespace) -> Iterator[tuple[str, Result]]:
    folder = options.work.resolve() / engine
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    grid = art.Grid(options.cell, options.margin, options.spacing)
    cases = make_sheet_cases(folder, options.sheet, grid) if options.sheet else make_cases(engine, folder)
    if engine == "babylon":
        cases = untrim(cases)

    proof = Proof(engine, options.cli, folder)
    for case in cases:
        proof.plan(case)
    engines.draw(engine, proof.shots, folder, options.work / "npm")
    for case in cases:
        yield from ((case.name, result) for result in proof.judge(case))
    yield from (("", proof.control(cases, other)) for other in engines.NAMES if other != engine)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("engines", nargs="*", metavar="ENGINE", help=", ".join(engines.NAMES))
    parser.add_argument("--cli", type=Path, default=ROOT / "build/src/cli/texelbench-cli")
    parser.add_argument(
        "--work", type=Path, default=ROOT / ".cache/engines", help="each engine's folder here is replaced"
    )
    parser.add_argument("--sheet", type=Path, help="draw maps of this PNG's square cells instead")
    for name, default in (("cell", 16), ("margin", 0), ("spacing", 0)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    if unknown := set(options.engines) - set(engines.NAMES):
        parser.error(f"cannot run {', '.join(sorted(unknown))}")

    counts: Counter[str] = Counter()
    for engine in options.engines or engines.NAMES:
        for name, result in prove(engine, options):
            is_known = any(re.match(pattern, f"{engine} {name} {result.check} {result.text}") for pattern in KNOWN)
            outcome = "ok" if result.holds else "known" if is_known else "FAILED"
            outcome = "" if result.check == "skip" else outcome
            counts[outcome] += 1
            print(f"{outcome:7}{engine:9}{name:17}{result.check:8}{result.text}", flush=True)
    print(f"{counts['ok']} held, {counts['known']} known, {counts['FAILED']} failed; {counts['']} cures not tried")
    return 1 if counts["FAILED"] else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, subprocess.SubprocessError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
