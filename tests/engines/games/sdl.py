"""Draws the shots on standard input with SDL's renderer. A line of C that only calls SDL is also a line of Python."""

import json
import sys
from typing import Any

import sdl2
from sdl2 import sdlimage


def draw(shot: dict[str, Any]) -> None:
    size, zoom = shot["size"], shot["zoom"]
    window = sdl2.SDL_CreateWindow(b"", 0, 0, size, size, 0)
    renderer = sdl2.SDL_CreateRenderer(window, -1, sdl2.SDL_RENDERER_ACCELERATED)
    texture = sdlimage.IMG_LoadTexture(renderer, shot["image"].encode())
    if not texture:
        sys.exit(sdl2.SDL_GetError().decode())
    for line in shot["lines"]:
        exec(line, vars(sdl2) | {"texture": texture})

    sdl2.SDL_SetRenderDrawColor(renderer, *shot["background"], 255)
    sdl2.SDL_RenderClear(renderer)
    for quad in shot["quads"]:
        x, y, width, height = (zoom * texels for texels in quad["target"])
        target = sdl2.SDL_FRect(shot["x"] + x, shot["y"] + y, width, height)
        sdl2.SDL_RenderCopyF(renderer, texture, sdl2.SDL_Rect(*quad["source"]), target)

    picture = sdl2.SDL_CreateRGBSurfaceWithFormat(0, size, size, 24, sdl2.SDL_PIXELFORMAT_RGB24)
    sdl2.SDL_RenderReadPixels(
        renderer, None, sdl2.SDL_PIXELFORMAT_RGB24, picture.contents.pixels, picture.contents.pitch
    )
    sdlimage.IMG_SavePNG(picture, shot["frame"].encode())
    sdl2.SDL_FreeSurface(picture)
    sdl2.SDL_DestroyRenderer(renderer)
    sdl2.SDL_DestroyWindow(window)


sdl2.SDL_Init(sdl2.SDL_INIT_VIDEO)
for each in json.load(sys.stdin):
    draw(each)
