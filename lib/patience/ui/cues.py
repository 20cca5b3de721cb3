"""Short sounds and lights, played a step at a time so that they never hold up a press."""

from __future__ import annotations

from patience.host import WRAP
from patience.player.settings import LIGHTS, SOUND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.host import Host

# Steps of hertz, colour and milliseconds.
PLACED = (660, 0, 15)
FOUNDED = (880, 0x00FF20, 30, 1320, 0x00FF20, 40)
UNDONE = (440, 0, 20)
REFUSED = (220, 0xFF0000, 70, 0, 0xFF0000, 80)
DEFEAT = (392, 0xFF2000, 140, 330, 0xFF2000, 140, 262, 0xFF0000, 260)
VICTORY = (
    523, 0xFF0000, 110, 659, 0xFFA000, 110, 784, 0x00FF00, 110, 1047, 0x0040FF, 200,
    784, 0xA000FF, 110, 1047, 0xFFC000, 350, 0, 0xFFC000, 600,
)  # fmt: skip


class Cues:
    def __init__(self, host: Host, settings: bytearray) -> None:
        self._host = host
        self._settings = settings
        self.playing: tuple[int, ...] = ()
        self._next = self._since = self._lasts = self._colour = 0

    def play(self, cue: tuple[int, ...]) -> None:
        self.playing = cue
        self._next = self._lasts = 0

    def step(self) -> bool:
        """Call while a cue is playing. False once it has ended."""
        if (self._host.now() - self._since) & WRAP < self._lasts:
            return True
        cue = self.playing
        index = self._next
        hertz = colour = 0
        if index < len(cue):
            hertz = cue[index] * self._settings[SOUND]
            colour = cue[index + 1] * self._settings[LIGHTS]
            self._lasts = cue[index + 2]
            self._next = index + 3
        else:
            cue = self.playing = ()
        self._lasts += self._host.tone(hertz)
        self._since = self._host.now()  # a redraw may have come since the cue was asked for
        if colour != self._colour:
            self._colour = colour
            self._host.lights(colour)
        return cue != ()
