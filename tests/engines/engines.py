"""Has an engine draw shots. The programs in games/ set nothing about sampling but what a shot's lines say."""

import functools
import json
import os
import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

import art

GAMES = Path(__file__).resolve().parent / "games"
TIMEOUT = 600  # seconds for one program


class Package(NamedTuple):
    name: str
    version: str
    files: list[str]


PACKAGES = {
    "phaser": Package("phaser", "3.90.0", ["dist/phaser.min.js"]),
    "pixi": Package("pixi.js", "8.23.0", ["dist/pixi.min.js"]),
    "three.js": Package("three", "0.188.0", ["build/three.module.js", "build/three.core.js"]),
    "babylon": Package("babylonjs", "9.39.0", ["babylon.js"]),
}
NAMES = ["love", "sdl", *PACKAGES]


class Shot(NamedTuple):
    frame: Path  # where the engine's picture goes
    use: str  # sprite, tile-map or material
    file: Path  # the image, map or atlas, for an engine with a loader for it
    drawing: art.Drawing
    view: art.View
    is_pixel_art: bool
    lines: list[str]  # code to run once the texture is loaded, or that makes the renderer or the texture


def describe(shot: Shot, root: Path) -> dict[str, Any]:
    return {
        "frame": str(shot.frame.relative_to(root)),
        "use": shot.use,
        "file": str(shot.file.relative_to(root)),
        "image": str(shot.drawing.image.relative_to(root)),
        "quads": [quad._asdict() for quad in shot.drawing.quads],
        **shot.view._asdict(),
        "size": art.FRAME,
        "background": art.BACKGROUND,
        "pixelArt": shot.is_pixel_art,
        "lines": shot.lines,
    }


def to_lua(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {to_lua(item)}" for key, item in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return "{" + ", ".join(map(to_lua, value)) + "}"
    return json.dumps(value, ensure_ascii=False)


def draw_in_love(shots: list[Shot], root: Path) -> None:
    """LÖVE reads only its game's folder, so `root` becomes that."""
    shutil.copy(GAMES / "love.lua", root / "main.lua")
    (root / "conf.lua").write_text(
        f"function love.conf(t) t.window.width, t.window.height = {art.FRAME}, {art.FRAME} end"
    )
    (root / "shots.lua").write_text("return " + to_lua([describe(shot, root) for shot in shots]))
    subprocess.run(["love", "."], cwd=root, env=os.environ | {"ALSOFT_DRIVERS": "null"}, check=True, timeout=TIMEOUT)


def draw_in_sdl(shots: list[Shot], root: Path) -> None:
    text = json.dumps([describe(shot, root) for shot in shots])
    subprocess.run([sys.executable, GAMES / "sdl.py"], cwd=root, input=text, text=True, check=True, timeout=TIMEOUT)


def unpack(package: Package, downloads: Path, root: Path) -> None:
    archive = downloads / f"{package.name}-{package.version}.tgz"
    if not archive.exists():
        downloads.mkdir(parents=True, exist_ok=True)
        command = ["npm", "pack", "--silent", f"{package.name}@{package.version}"]
        subprocess.run(command, cwd=downloads, stdout=subprocess.DEVNULL, check=True, timeout=TIMEOUT)
    with tarfile.open(archive) as tar:
        for name in package.files:
            member = tar.extractfile(f"package/{name}")
            assert member
            (root / Path(name).name).write_bytes(member.read())


def draw_in_browser(engine: str, shots: list[Shot], root: Path) -> None:
    """Serves `root` to Chromium. The page posts each frame, and then what went wrong, if anything."""
    frames = {f"/{shot.frame.relative_to(root)}": shot.frame for shot in shots}
    finished = threading.Event()
    failures: list[str] = []

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            if self.path in frames:
                frames[self.path].write_bytes(body)
            else:
                failures.extend([body.decode()] if body else [])
                finished.set()
            self.send_response(204)
            self.end_headers()

        def log_message(self, *_: Any) -> None:
            pass

    shutil.copy(GAMES / "page.js", root)
    shutil.copy(GAMES / f"{engine.removesuffix('.js')}.js", root / "game.js")
    (root / "index.html").write_text('<!doctype html><body><script type="module" src="page.js"></script>')
    (root / "shots.json").write_text(json.dumps([describe(shot, root) for shot in shots]))

    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=str(root)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile, open(root / "chromium.log", "w") as log:
        command = ["chromium", "--headless", f"--user-data-dir={profile}", "--enable-logging=stderr"]
        command += ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-dev-shm-usage"]
        command += ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        command += ["--disable-background-networking", "--disable-component-update", "--no-first-run"]
        command += ["--no-sandbox"] if os.geteuid() == 0 else []  # it will not start as root otherwise
        command += [f"http://127.0.0.1:{server.server_port}/"]
        browser = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)
        try:
            if not finished.wait(TIMEOUT):
                failures.append(f"no answer; see {log.name}")
        finally:
            os.killpg(browser.pid, signal.SIGKILL)
            browser.wait()
            server.shutdown()
    if failures:
        raise subprocess.SubprocessError(f"{engine}: {failures[0]}")


def draw(engine: str, shots: list[Shot], root: Path, downloads: Path) -> None:
    """Every file of the shots is under `root`."""
    if engine == "love":
        draw_in_love(shots, root)
    elif engine == "sdl":
        draw_in_sdl(shots, root)
    else:
        unpack(PACKAGES[engine], downloads, root)
        draw_in_browser(engine, shots, root)
