"""The hardware behind the stand-ins: pins, what is wired to them, the buttons and the clock."""

from __future__ import annotations

from patience_tools.firmware import boardspecs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from patience_tools.firmware.modules.busdisplay import BusDisplay
    from patience_tools.firmware.modules.keypad import Scanner
    from patience_tools.firmware.panel import Panel

    Listener = Callable[[int], None] | None

_RIGHT, _DOWN, _UP, _LEFT = 4, 5, 6, 7
BACKLIGHT_HERTZ = 50000

# Set these from outside.
panel: Panel
now = 0  # milliseconds since power-on
usb = False
firmware = "9.2.9"
battery_millivolts = 3900
stick = [32768, 32768]  # what the two axes read
on_tone: Listener = None  # called with the hertz whenever what is heard changes
on_lights: Listener = None  # called with 0xRRGGBB, as driven, whenever the lights are written

# Read these from outside.
board_id = ""
chip = ""
divider = 1
size = (0, 0)  # of the screen
held = bytearray(8)
tone = 0
lights = 0
scanners: list[Scanner] = []
stick_reads = 0
display: BusDisplay | None = None
screen_pins: list[Pin] = []  # held until `displayio.release_displays()`

pins: dict[str, Pin] = {}  # by their names in `board`
parts: dict[str, Pin] = {}  # by what is wired to them
timers: dict[int, int] = {}  # the frequency of each PWM slice in use; 0 if it is variable
_speaker_hertz = 0
_scanning = True


class Pin:
    def __init__(self, name: str) -> None:
        self.name = name
        self.part = ""
        self.claimed = False
        self.level = False

    def __repr__(self) -> str:
        return "microcontroller.pin." + self.name


def power_on(name: str, rewired: dict[str, str] | None = None) -> None:
    """Build a board. `rewired` moves parts to other pins, by their names in `board`.

    Its SCREEN names the chip of the screen.
    """
    global board_id, chip, divider, size
    spec = boardspecs.spec(name)
    board_id, chip, divider = name, spec["chip"], spec["divider"]
    on_chip: dict[str, Pin] = {}
    for label, pin_name in boardspecs.pairs(spec["pins"]).items():
        pins[label] = on_chip.setdefault(pin_name, Pin(pin_name))
    wiring = boardspecs.pairs(spec["wiring"])
    wiring.update(rewired or {})
    size = (240, 240) if wiring.pop("SCREEN", "") == "ST7789" else spec["size"]
    for part, label in wiring.items():
        if label in pins:
            parts[part] = pins[label]
            pins[label].part = part
    screen_pins[:] = [claim(pins[label]) for label in spec["screen"].split()]
    if screen_pins:
        claim_timer(screen_pins[0], BACKLIGHT_HERTZ)


def check_free(pin: object) -> Pin:
    if not isinstance(pin, Pin):
        raise TypeError("pin must be of type Pin, not " + type(pin).__name__)
    if pin.claimed:
        raise ValueError(pin.name + " in use")
    return pin


def claim(pin: object) -> Pin:
    pin = check_free(pin)
    pin.claimed = True
    return pin


def claim_timer(pin: Pin, hertz: int) -> None:
    """Two pins of an RP2040 share a PWM slice, and so one fixed frequency. 0 is variable."""
    if chip == "rp2040":
        number = int(pin.name[4:]) % 16
        sibling = timers.get(number ^ 1)
        if number in timers or sibling == 0:
            raise RuntimeError("Internal resource(s) in use")
        if sibling is not None and sibling != hertz:
            raise ValueError("Invalid frequency" if hertz else "Invalid variable_frequency")
        timers[number] = hertz


def release(pin: Pin) -> None:
    pin.claimed = False
    drive(pin, False)
    if chip == "rp2040":
        timers.pop(int(pin.name[4:]) % 16, None)


def drive(pin: Pin, level: bool) -> None:
    pin.level = level
    if pin.part == "AMPLIFIER":
        sound(parts["SPEAKER"], _speaker_hertz)


def sound(pin: Pin, hertz: int) -> None:
    """A pin swings at this frequency, which is heard if a live speaker is on it."""
    global _speaker_hertz, tone
    if pin.part == "SPEAKER":
        _speaker_hertz = hertz
        if "AMPLIFIER" in parts and not parts["AMPLIFIER"].level:
            hertz = 0
        if hertz != tone:
            tone = hertz
            if on_tone:
                on_tone(hertz)


def shine(rgb: int) -> None:
    global lights
    lights = rgb
    if on_lights:
        on_lights(rgb)


def on_stick(button: int) -> bool:
    return button >= _RIGHT and "STICK_X" in parts


def set_button(button: int, pressed: bool) -> None:
    """Press or release a button, numbered as in patience.buttons."""
    held[button] = int(pressed)
    if on_stick(button):
        stick[0] = 32768 + 32000 * (held[_RIGHT] - held[_LEFT])
        stick[1] = 32768 + 32000 * (held[_DOWN] - held[_UP])
    allow_scanning(_scanning)


def allow_scanning(allowed: bool) -> None:
    global _scanning
    _scanning = allowed
    if allowed:
        for scanner in scanners:
            scanner.scan()


def waiting() -> int:
    """How many key events the program has yet to read."""
    count = 0
    for scanner in scanners:
        count += len(scanner.events)
    return count
