"""Reads how a Pico is wired from the PATIENCE_ keys of settings.toml."""

from __future__ import annotations

import os

import board

from patience.boards import SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

DEFAULT_PINS = (
    ("UP", "GP2"),
    ("DOWN", "GP3"),
    ("LEFT", "GP4"),
    ("RIGHT", "GP5"),
    ("A", "GP6"),
    ("B", "GP7"),
    ("SELECT", "GP8"),
    ("START", "GP9"),
    ("SPEAKER", "GP15"),
    ("BACKLIGHT", "GP16"),
    ("CS", "GP17"),
    ("SCK", "GP18"),
    ("MOSI", "GP19"),
    ("DC", "GP20"),
    ("RESET", "GP21"),
)
# Waveshare's Pico-LCD-1.3.
_PICO_LCD = {
    "UP": "GP2",
    "DOWN": "GP18",
    "LEFT": "GP16",
    "RIGHT": "GP20",
    "A": "GP15",
    "B": "GP17",
    "SELECT": "GP21",
    "START": "GP19",
    "SPEAKER": "NONE",
    "BACKLIGHT": "GP13",
    "CS": "GP9",
    "SCK": "GP10",
    "MOSI": "GP11",
    "DC": "GP8",
    "RESET": "GP12",
    "SCREEN": "ST7789",
}
_PICO_LCD_LABELS = {"GP15": "A", "GP17": "B", "GP19": "X", "GP21": "Y"}
_OTHER_KEYS = ("PRESET", "SCREEN", "ROTATION", "COLORS", "X_OFFSET", "Y_OFFSET")
_KEY_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
_ABSENT = "absent"  # no value equals it, since they are put in capitals
_MAY_BE_NONE = ("SPEAKER", "BACKLIGHT")
# The firmware names these too, but they do not reach the edge of the board.
_INTERNAL = ("GP23", "GP24", "GP25")


def wrong(key: str, reason: str) -> SetupError:
    return SetupError(f"settings.toml: PATIENCE_{key} {reason}.")


def _setting(key: str, default: str) -> str:
    try:
        value = os.getenv("PATIENCE_" + key)
    except ValueError:
        raise wrong(key, "cannot be read; put its value, and nothing else, in double quotes")
    # Before CircuitPython 10.2, a number without quotes comes as an int.
    return default if value is None else str(value).strip().upper()


def _check_keys() -> None:
    """Complain of a key of ours that is misspelt, doubled, or written so that it is skipped."""
    try:
        with open("/settings.toml", "rb") as file:
            text = file.read()
    except OSError:
        return
    known = _OTHER_KEYS + tuple(key for key, _ in DEFAULT_PINS)
    seen = []
    # Without its zero bytes, UTF-16 reads as ASCII.
    for line in text.replace(b"\0", b"").replace(b"\r", b"\n").upper().split(b"\n"):
        parts = line.split(b"#")[0].split(b"=")[0].split(b"PATIENCE_")
        if len(parts) < 2:
            continue
        name = "".join([chr(code) if chr(code) in _KEY_LETTERS else " " for code in parts[1]])
        key = name.split(" ")[0]
        if key not in known:
            raise wrong(key, "is not a setting; hardware/pico.md lists them")
        if key in seen:
            raise wrong(key, "is there twice")
        if _setting(key, _ABSENT) == _ABSENT:
            raise wrong(
                key,
                'is skipped by CircuitPython. Write KEY = "value", the key in capitals, on a line'
                + " of its own above any [section], in UTF-8 without a byte order mark",
            )
        seen.append(key)


class Settings:
    def __init__(self) -> None:
        _check_keys()
        self._defaults = dict(DEFAULT_PINS)
        preset = self.choice("PRESET", ("NONE", "PICO-LCD-1.3")) != "NONE"
        if preset:
            self._defaults.update(_PICO_LCD)
        # By the keys of DEFAULT_PINS: each part's pin, and what is printed on a preset's button.
        self.pins: dict[str, Pin] = {}
        self.labels: dict[str, str] = {}
        for key, usual in DEFAULT_PINS:
            name = _setting(key, self._defaults[key])
            self._connect(key, name, usual)
            if preset and name in _PICO_LCD_LABELS:
                self.labels[key] = _PICO_LCD_LABELS[name]

    def choice(self, key: str, choices: tuple[str, ...]) -> str:
        """A key's value. The first choice is the default, unless the preset has another."""
        value = _setting(key, self._defaults.get(key, choices[0]))
        if value not in choices:
            raise wrong(key, f"is {value or 'empty'}, but must be " + " or ".join(choices))
        return value

    def _connect(self, key: str, name: str, usual: str) -> None:
        if name.isdigit():
            # A bare number could mean GP5, or the fifth pin along the edge.
            raise wrong(key, f'is {name}; name the pin, like "{usual}"')
        pin = getattr(board, name, None) if name.startswith("GP") else None
        if name in _INTERNAL or not (pin or name == "NONE" and key in _MAY_BE_NONE):
            raise wrong(key, f"is {name or 'empty'}, but must be GP0 to GP22 or GP26 to GP28")
        for other in self.pins:
            if self.pins[other] is pin:
                raise wrong(key, f"and PATIENCE_{other} are both {name}")
        if pin:
            self.pins[key] = pin
