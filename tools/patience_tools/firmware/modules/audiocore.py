"""Stands in for `audiocore`. A sample is taken to hold one period of its note."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sized


class RawSample:
    def __init__(self, buffer: Sized, *, channel_count: int = 1, sample_rate: int = 8000) -> None:
        if isinstance(buffer, (list, tuple)):
            raise TypeError("object with buffer protocol required")
        self._length = len(buffer) // channel_count
        self.sample_rate = sample_rate
