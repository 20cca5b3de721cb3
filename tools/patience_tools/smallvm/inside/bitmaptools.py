"""Stands in for the one function of `bitmaptools` that the game uses."""

from __future__ import annotations

from patience_tools.smallvm.inside.displayio import Bitmap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


def readinto(
    bitmap: Bitmap,
    file: BinaryIO,
    bits_per_pixel: int,
    element_size: int = 1,
    reverse_pixels_in_element: bool = False,
) -> None:
    if type(bitmap) is not Bitmap:
        raise TypeError("bitmap must be of type Bitmap")
    if element_size not in (1, 2, 4) or bits_per_pixel not in (1, 2, 4, 8):
        raise ValueError("invalid element_size or bits_per_pixel")
    width = bitmap.width
    row_size = -(-width * bits_per_pixel // (8 * element_size)) * element_size
    mask = (1 << min(bits_per_pixel, bitmap.bits_per_value)) - 1
    bitmap.dirty()
    for y in range(bitmap.height):
        row = file.read(row_size)
        if len(row) != row_size:
            raise EOFError
        for x in range(width):
            bit = x * bits_per_pixel
            shift = 8 - bits_per_pixel - bit % 8 if reverse_pixels_in_element else bit % 8
            bitmap._put(x, y, row[bit // 8] >> shift & mask)
