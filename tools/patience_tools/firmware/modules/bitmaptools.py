"""Stands in for `bitmaptools.readinto`, for files that are as deep as their bitmap."""

from __future__ import annotations

from patience_tools.firmware.graphics import Bitmap, within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


def readinto(bitmap: Bitmap, file: BinaryIO, bits_per_pixel: int) -> None:
    within(bits_per_pixel, bitmap.bits_per_value, bitmap.bits_per_value, "bits_per_pixel")
    data = file.read(len(bitmap._data))
    if len(data) < len(bitmap._data):
        raise EOFError
    bitmap._replace(data)
