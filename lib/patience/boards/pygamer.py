"""The Adafruit PyGamer: a PyBadge with an analog stick in place of the four direction buttons."""

from __future__ import annotations

import board
from analogio import AnalogIn

from patience.boards import pybadge
from patience.buttons import DOWN, LEFT, NO_EVENT, RELEASED, RIGHT, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from keypad import ShiftRegisterKeys

_KEYS = 4
_CENTRE = 32768
# A direction starts beyond the first distance from the centre, and lasts until the stick is
# back inside the second, so that a shaky thumb at either edge makes one press.
_PUSHED = 17000
_LET_GO = 9000


def scanner() -> ShiftRegisterKeys:
    return pybadge.scanner(_KEYS)


class Board(pybadge.Board):
    def __init__(self) -> None:
        super().__init__(_KEYS)
        self._x = AnalogIn(board.JOYSTICK_X)
        self._y = AnalogIn(board.JOYSTICK_Y)
        self._direction = NO_EVENT

    def event(self) -> int:
        # Not super(), which can allocate.
        event = pybadge.Board.event(self)
        if event != NO_EVENT:
            return event
        x = self._x.value - _CENTRE
        y = self._y.value - _CENTRE
        held = self._direction
        if held != NO_EVENT:
            along = x if held in (LEFT, RIGHT) else y
            if (-along if held in (LEFT, UP) else along) < _LET_GO:
                self._direction = NO_EVENT
                return held | RELEASED
            return NO_EVENT
        if abs(x) >= abs(y):
            if abs(x) > _PUSHED:
                self._direction = LEFT if x < 0 else RIGHT
        elif abs(y) > _PUSHED:
            self._direction = UP if y < 0 else DOWN
        return self._direction
