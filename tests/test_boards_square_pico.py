"""A Pico with a 240x240 screen: Waveshare's Pico-LCD-1.3, or an ST7789 wired at home."""

import re
import shutil
from pathlib import Path

import pytest

import screen
from patience import buttons
from patience.buttons import NO_EVENT
from patience_tools.firmware.boardspecs import BUTTONS, PICO_LCD_WIRING, pairs
from patience_tools.paths import DEVICE_PACKAGE
from patience_tools.simulator import Machine
from patience_tools.simulator.case import Case
from patience_tools.simulator.sdl import pygame
from saves import calculation, played, switched_on, tap

PICO = "raspberry_pi_pico"
WAVESHARE = {"PATIENCE_PRESET": "Pico-LCD-1.3"}
SQUARE = {"PATIENCE_SCREEN": "ST7789"}
START_UP = b"\x01\x80\x78\x11\x80\x78\x3a\x01\x05\x29\x00"
INVERT = b"\x21\x00"


def found(settings):
    machine = Machine(PICO, settings=settings)
    return machine, machine.module("boards").find()


@pytest.mark.parametrize("settings", [WAVESHARE, SQUARE], ids=str)
def test_it_plays_on_the_large_layout(settings):
    with switched_on(calculation(), draw=True, board=PICO, settings=settings) as machine:
        tap(machine, "A", "RIGHT", "A", "START")
        assert machine.size == (240, 240) and played(machine).move_count >= 2
        assert "Hint" in screen.text(machine) and machine.serial == ""


def test_the_preset_has_every_button_and_says_what_is_printed_on_them():
    machine, device = found(WAVESHARE)
    for name in BUTTONS:
        machine.hold(name)
        assert (device.event(), device.event()) == (getattr(buttons, name), NO_EVENT)
    names = device.a_name, device.b_name, device.select_name, device.start_name
    assert names == ("A", "B", "Y", "X")
    device.backlight(30)
    device.tone(440)
    assert machine.backlight == 30 and machine.tones == []


def test_boot_reads_the_presets_select():
    machine = Machine(PICO, settings=WAVESHARE)
    assert not machine.module("boards").select_is_held()
    machine.hold("SELECT")
    assert machine.module("boards").select_is_held()


def test_single_keys_override_the_preset():
    machine, device = found(WAVESHARE | {"PATIENCE_SELECT": "GP3", "PATIENCE_SPEAKER": "GP0"})
    assert machine.circuit.pins["GP3"].claimed and not machine.circuit.pins["GP21"].claimed
    assert (device.select_name, device.start_name) == ("SEL", "X")
    device.tone(440)
    assert machine.tones == [440]


def test_the_guide_and_the_simulator_have_the_presets_pins():
    guide = (Path(__file__).parent.parent / "hardware" / "pico.md").read_text()
    listed = re.findall(r'\| `PATIENCE_(\w+)` \| `"\w+"` \| `"(\w+)"`', guide)
    assert {key: value.upper() for key, value in listed} == pairs(PICO_LCD_WIRING)


@pytest.mark.parametrize("colours", ["RGB", "BGR"])
@pytest.mark.parametrize(
    ("chip", "turn"),
    [("ST7789", turn) for turn in (0, 90, 180, 270)] + [("ST7735", 0), ("ST7735", 180)],
)
def test_the_picture_is_on_the_glass_at_every_rotation(chip, turn, colours):
    settings = {"PATIENCE_SCREEN": chip, "PATIENCE_ROTATION": turn, "PATIENCE_COLORS": colours}
    assert not found(settings)[0].screen.panel.needs


@pytest.mark.parametrize(
    ("settings", "commands", "options", "shows"),
    [
        (SQUARE, b"\x36\x01\x70" + INVERT, {}, True),  # as Waveshare starts it
        (SQUARE, b"\x36\x01\x70", {}, False),
        (SQUARE, b"\x36\x01\x70" + INVERT + b"\x01\x00", {}, False),
        (SQUARE, b"\x36\x01\x70" + INVERT, {"width": 160, "height": 128}, False),
        (SQUARE, b"\x36\x01\x20" + INVERT, {}, False),  # mirrored
        (SQUARE, b"\x36\x01\xa0" + INVERT, {}, False),
        (SQUARE, b"\x36\x01\xa0" + INVERT, {"rowstart": 80}, False),
        (SQUARE, b"\x36\x01\xa0" + INVERT, {"colstart": 80}, True),
        ({}, b"\x36\x01\x60", {}, True),
        ({}, b"\x36\x01\x60" + INVERT, {}, False),
        ({}, b"\x36\x01\x00", {}, False),
    ],
)
def test_the_simulated_screen_refuses_a_wrong_start(settings, commands, options, shows):
    machine = Machine(PICO, settings=settings)
    pins = machine.circuit.parts
    spi = machine.firmware("busio").SPI(pins["SCK"], pins["MOSI"])
    bus = machine.firmware("fourwire").FourWire(
        spi, command=pins["DC"], chip_select=pins["CS"], reset=None
    )
    options = {"width": machine.size[0], "height": machine.size[1]} | options
    machine.firmware("busdisplay").BusDisplay(bus, START_UP + commands, **options)
    assert (not machine.screen.panel.needs) == shows


def test_a_drive_with_only_the_small_art_says_to_install_again(tmp_path):
    without = shutil.ignore_patterns("large", "__pycache__")
    package = shutil.copytree(DEVICE_PACKAGE, tmp_path / "patience", ignore=without)
    with Machine("raspberry_pi_pico_w", settings=WAVESHARE, package=package) as machine:
        machine.boot()
        assert "Install the game again" in machine.serial and any(machine.pixels())


def test_the_window_keeps_a_square_screen_square():
    pygame.font.init()
    window, glass = pygame.Surface((1232, 712)), pygame.Surface((240, 240))
    glass.fill("magenta")
    captions = dict.fromkeys(BUTTONS, ("", ""))
    Case(PICO, window.size, captions).draw(window, glass, 100, 0, ())
    (shown,) = pygame.mask.from_threshold(window, "magenta", (2, 2, 2)).get_bounding_rects()
    assert shown.size == (480, 480)
