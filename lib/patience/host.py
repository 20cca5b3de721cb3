"""All that the game needs of the outside. A board is one host; see boards/."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from busdisplay import BusDisplay

    Saved = TypeVar("Saved")

WRAP = (1 << 29) - 1  # of `Host.now`, which on a board wraps about 65 seconds after power-on

# How much a save is wanted. It matters only where each one wears the flash.
ORDINARY = 0
AT_A_PAUSE = 1
URGENT = 2
# What `Saves.tick` may ask for, besides a save.
NOTHING = -1
RESTART = 3


def since(now: int, then: int) -> int:
    """The milliseconds from `then` to `now`, up to six days."""
    return (now - then) & WRAP


class Saves:
    """Where saves are kept. These keep nothing."""

    can_lend = False  # the drive can be handed to a computer, or taken back
    lent = False
    stale = False  # the newest save should be written again, to a better place

    def load(self, read: Callable[[memoryview], Saved | None]) -> tuple[Saved | None, str]:
        """The newest frame that `read` takes, and the trouble on the way to it, if any.

        `read` raises ValueError at a damaged frame, and returns None for a later release's.
        """
        return None, ""

    def start(self, behind_curtain: Callable[[Callable[[], None]], None]) -> None:
        """Before play. Work during which the power must stay on goes `behind_curtain`."""

    def touch(self) -> bool:
        """At the first press. True if there should be a save at once."""
        return False

    def save(self, frame: memoryview, digest: int, need: int) -> str:
        """Returns why not, or "". It fills in the header; `digest` is the payload's CRC-32."""
        return ""

    def tick(self, behind: bool) -> int:
        """Once a second: NOTHING, the need of a save to make now, or RESTART after one."""
        return NOTHING

    def restart(self, lend: bool = False) -> None:
        """With `lend`, so that a computer gets the drive. It returns if it cannot."""


class Host:
    """A screen, a clock and eight buttons. A host overrides whatever else it has."""

    display: BusDisplay
    now: Callable[[], int]  # in milliseconds
    animates = True
    backlit = True  # it has a backlight to set and to put out, and perhaps lights
    # What is printed on the buttons.
    a_name = "A"
    b_name = "B"
    select_name = "SEL"
    start_name = "START"

    def event(self) -> int:
        """The next press or release, or NO_EVENT. A release may come without its press."""
        raise NotImplementedError

    def saves(self) -> Saves:
        return Saves()

    def cannot_start(self) -> None:
        """The game's files are broken, and someone will want to mend them."""

    def tone(self, hertz: int) -> int:
        """Sound a quiet note, or for 0 none, until the next call. Returns the ms until heard."""
        return 0

    def rest(self) -> None:
        """No sound is due for a while."""

    def lights(self, rgb: int) -> None:
        """Glow dimly in the colour 0xRRGGBB. 0 is off."""

    def backlight(self, percent: int) -> None:
        pass

    def battery(self) -> int:
        """The charge in percent, or -1 if it is unknown."""
        return -1

    def charging(self) -> bool:
        return False
