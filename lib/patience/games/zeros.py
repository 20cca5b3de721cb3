"""Makes an array of zeros in one gap of the heap. `array(kind, bytes(size))` needs two."""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class _Zeros:
    """The firmware allocates an array just once if its source has a length."""

    def __init__(self, count: int) -> None:
        self._count = count

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[int]:
        for _ in range(self._count):
            yield 0


def zeros(kind: str, count: int) -> array[int]:
    return array(kind, _Zeros(count))
