"""A Raspberry Pi Pico, with a screen and buttons as hardware/pico.md describes."""

from __future__ import annotations

import keypad

from patience.boards.piezo import PiezoDevice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.boards.pico_settings import Settings


def _keys(settings: Settings) -> keypad.Keys:
    names = ("B", "A", "START", "SELECT", "RIGHT", "DOWN", "UP", "LEFT")
    return keypad.Keys([settings.pins[name] for name in names], value_when_pressed=False)


def scanner() -> keypad.Keys:
    from patience.boards.pico_settings import Settings

    return _keys(Settings())


class Board(PiezoDevice):
    def __init__(self) -> None:
        from patience.boards.pico_screen import start_screen
        from patience.boards.pico_settings import Settings, wrong

        settings = Settings()
        display = start_screen(settings)
        self._dimmable = "BACKLIGHT" in settings.pins
        self.a_name = settings.labels.get("A", self.a_name)
        self.b_name = settings.labels.get("B", self.b_name)
        self.select_name = settings.labels.get("SELECT", self.select_name)
        self.start_name = settings.labels.get("START", self.start_name)
        keys = _keys(settings)
        try:
            super().__init__(display, keys, settings.pins.get("SPEAKER"))
        except (ValueError, RuntimeError):
            # Every pin is known to be free, so only the speaker's timer can be taken.
            raise wrong("SPEAKER", "shares a PWM slice with PATIENCE_BACKLIGHT; move one of them")
