"""Plays the board's tones on the PC, if it has a sound device."""

import math
from array import array
from contextlib import suppress

from patience_tools.simulator.sdl import hushed, pygame

_RATE = 44100
_LOUDNESS = 2500  # of 32767
_FADE_MS = 6  # against clicks


class Speaker:
    def __init__(self) -> None:
        self._hertz = 0
        self._sounds: dict[int, pygame.mixer.Sound] = {}
        with suppress(pygame.error, NotImplementedError), hushed():
            pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)

    def play(self, hertz: int) -> None:
        if hertz == self._hertz or not (pygame.mixer and pygame.mixer.get_init()):
            return
        self._hertz = hertz
        pygame.mixer.fadeout(_FADE_MS)
        if hertz:
            if hertz not in self._sounds:
                self._sounds[hertz] = pygame.mixer.Sound(buffer=_wave(hertz))
            self._sounds[hertz].play(loops=-1, fade_ms=_FADE_MS)


def _wave(hertz: int) -> array:
    """A whole number of periods, so that it loops without a seam."""
    periods = 20
    length = max(1, round(_RATE * periods / hertz))
    turn = math.tau * periods / length
    return array("h", (round(_LOUDNESS * math.sin(n * turn)) for n in range(length)))
