"""Builds small files of each format, and draws what was read from them."""

import base64
import gzip
import io
import struct
import sys
import zlib

import numpy as np
from PIL import Image

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PACKERS = {
    "": bytes,
    "zlib": zlib.compress,
    "gzip": lambda data: gzip.compress(data, mtime=0),
    "zstd": zstd.compress,
}


def picture(loaded):
    """The level as rows between slashes, with S and G on its ends."""
    level = loaded.level
    rows = [list(row) for row in level.grid.rows()]
    for letter, cell in (("S", level.start), ("G", level.goal)):
        if cell:
            rows[cell[1]][cell[0]] = letter
    return "/".join(map("".join, rows))


def packed(gids, compression=""):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def tmx(body, width=4, height=3, tiles="", extra=""):
    """A map of 10-pixel cells with one tileset."""
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="10" tileheight="10" {extra}>\n'
        f'<tileset firstgid="1" name="set" tilewidth="10" tileheight="10">{tiles}</tileset>\n{body}\n</map>\n'
    )


def layer(name, digits, extra=""):
    """A tile layer from rows such as "0110/0000"."""
    return f'<layer name="{name}" {extra}><data encoding="csv">{",".join(digits.replace("/", ""))}</data></layer>'


def properties(**values):
    items = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{items}</properties>"


def tmj(*layers, **fields):
    size = {"width": 4, "height": 3, "tilewidth": 10, "tileheight": 10}
    return {"type": "map", "orientation": "orthogonal", **size, "layers": list(layers), "tilesets": []} | fields


def pixels(rows, scale=1, margin=0):
    """Black walls on white, from rows between slashes."""
    cells = np.array([[0 if symbol == "#" else 255 for symbol in row] for row in rows.split("/")], np.uint8)
    return np.pad(cells.repeat(scale, 0).repeat(scale, 1), margin, constant_values=255)


def encoded(image, format="PNG", **options):
    buffer = io.BytesIO()
    (image if isinstance(image, Image.Image) else Image.fromarray(image)).save(buffer, format, **options)
    return buffer.getvalue()
