"""Pictures' files for tests."""

import io
import struct
import zlib
from functools import cache
from random import Random

from PIL import Image

from mexican_train.photos.training.scenes import render


def saved(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@cache
def hand():
    """Ten tiles, in a scene that training never saw."""
    return Image.fromarray(render(Random("test counting 1"), 960, 1280, 90, 10, margin=1.3).pixels)


def plain(colour):
    return saved(Image.new("RGB", (400, 300), colour))


def png_that_claims(width, height):
    data = saved(Image.new("RGB", (8, 8)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
