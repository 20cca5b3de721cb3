"""What each board has, from the firmware's pins.c, board.c and mpconfigboard.mk."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# NAME=PIN, where the pin has the chip's name for it.
_BADGE_PINS = (
    "A0=PA02 A1=PA05 A2=PB08 A3=PB09 A4=PA04 A5=PA06 A6=PB01 A7=PB04 A8=PB03 A9=PB02 D0=PB17 "
    "D1=PB16 D2=PB03 D3=PB02 D4=PA14 D5=PA16 D6=PA18 D7=PB14 D8=PA15 D9=PA19 D10=PA20 D11=PA21 "
    "D12=PA22 D13=PA23 LED=PA23 RX=PB17 TX=PB16 SDA=PA12 SCL=PA13 SCK=PA17 MISO=PB22 MOSI=PB23 "
    "NEOPIXEL=PA15 LIGHT=PB04 ACCELEROMETER_INTERRUPT=PB14 SPEAKER=PA02 SPEAKER_ENABLE=PA27 "
    "BUTTON_LATCH=PB00 BUTTON_OUT=PB30 BUTTON_CLOCK=PB31 TFT_LITE=PA01 TFT_MOSI=PB15 "
    "TFT_SCK=PB13 TFT_RST=PA00 TFT_DC=PB05 "
)
_PICOSYSTEM_PINS = (
    "TX=GPIO0 GP0=GPIO0 RX=GPIO1 GP1=GPIO1 VBUS_DETECT=GPIO2 LCD_RESET=GPIO4 LCD_CS=GPIO5 "
    "LCD_SCLK=GPIO6 LCD_MOSI=GPIO7 LCD_VSYNC=GPIO8 LCD_DC=GPIO9 AUDIO=GPIO11 BACKLIGHT=GPIO12 "
    "LED_G=GPIO13 LED_R=GPIO14 LED_B=GPIO15 SW_Y=GPIO16 SW_X=GPIO17 SW_A=GPIO18 SW_B=GPIO19 "
    "SW_DOWN=GPIO20 SW_RIGHT=GPIO21 SW_LEFT=GPIO22 SW_UP=GPIO23 CHARGE_STAT=GPIO24 "
    "BAT_SENSE=GPIO26"
)
_PICO_PINS = (
    "GP26=GPIO26 GP26_A0=GPIO26 A0=GPIO26 GP27=GPIO27 GP27_A1=GPIO27 A1=GPIO27 GP28=GPIO28 "
    "GP28_A2=GPIO28 A2=GPIO28 A3=GPIO29 VOLTAGE_MONITOR=GPIO29 "
) + "".join([f"GP{n}=GPIO{n} " for n in range(23)])
_WITHOUT_RADIO = "SMPS_MODE=GPIO23 GP23=GPIO23 VBUS_SENSE=GPIO24 GP24=GPIO24 LED=GPIO25 GP25=GPIO25"
_WITH_RADIO = "SMPS_MODE=CYW1 LED=CYW0 VBUS_SENSE=CYW2"
# Those that 9.2 and 10 agree on.
_SPRIG_PINS = (
    " BLUE_LED=GPIO4 BUTTON_W=GPIO5 BUTTON_A=GPIO6 BUTTON_S=GPIO7 BUTTON_D=GPIO8 AUDIO_DIN=GPIO9 "
    "AUDIO_BCLK=GPIO10 AUDIO_LRCLK=GPIO11 BUTTON_I=GPIO12 BUTTON_J=GPIO13 BUTTON_K=GPIO14 "
    "BUTTON_L=GPIO15 MISO=GPIO16 TFT_LITE=GPIO17 SCK=GPIO18 MOSI=GPIO19 TFT_CS=GPIO20 "
    "CARD_CS=GPIO21 TFT_DC=GPIO22 WHITE_LED=GPIO28"
)
PICOS = {
    "raspberry_pi_pico": "Pico",
    "raspberry_pi_pico_w": "Pico W",
    "raspberry_pi_pico2": "Pico 2",
    "raspberry_pi_pico2_w": "Pico 2 W",
}

# The buttons, in the order of patience.buttons.
BUTTONS = ("B", "A", "START", "SELECT", "RIGHT", "DOWN", "UP", "LEFT")
# The parts on a Pico, as hardware/pico-wiring.svg draws them.
PICO_WIRING = (
    "UP=GP2 DOWN=GP3 LEFT=GP4 RIGHT=GP5 A=GP6 B=GP7 SELECT=GP8 START=GP9 SPEAKER=GP15 "
    "BACKLIGHT=GP16 CS=GP17 SCK=GP18 MOSI=GP19 DC=GP20 RESET=GP21"
)
# Waveshare's Pico-LCD-1.3, from its maker's example programs.
PICO_LCD_WIRING = (
    "UP=GP2 DC=GP8 CS=GP9 SCK=GP10 MOSI=GP11 RESET=GP12 BACKLIGHT=GP13 A=GP15 LEFT=GP16 B=GP17 "
    "DOWN=GP18 START=GP19 RIGHT=GP20 SELECT=GP21 SPEAKER=NONE SCREEN=ST7789"
)
# The modules that draw, which every board has.
DRAWING = ["bitmaptools", "busdisplay", "displayio", "fourwire", "terminalio", "vectorio"]


def pairs(text: str) -> dict[str, str]:
    return {item.split("=")[0]: item.split("=")[1] for item in text.split()}


def _badge(name: str, pins: str, wiring: str) -> dict[str, Any]:
    return {
        "name": name,
        "select": "Select",
        "restart": "press reset",
        "chip": "samd51",
        "size": (160, 128),
        "pins": _BADGE_PINS + pins,
        "screen": "TFT_LITE TFT_MOSI TFT_SCK TFT_RST TFT_CS TFT_DC",
        "wiring": "SPEAKER=SPEAKER AMPLIFIER=SPEAKER_ENABLE PIXELS=NEOPIXEL BATTERY=A6 "
        "CLOCK=BUTTON_CLOCK DATA=BUTTON_OUT LATCH=BUTTON_LATCH " + wiring,
        "divider": 2,
        "lights": 5,
    }


def spec(board_id: str) -> dict[str, Any]:
    """A board's facts. `screen` has the pins that its own display holds, the backlight first.

    `wiring` has PART=NAME for what is soldered to its pins. An id that the game does not know
    is a bare RP2040. `select` is the name on the button that acts as Select, and `restart` tells
    the owner how to make a hard reset.
    """
    if board_id == "pybadge":
        return _badge("PyBadge", "TFT_CS=PB07", "")
    if board_id == "pygamer":
        pins = "TFT_CS=PB12 SD_CS=PA14 JOYSTICK_X=PB07 JOYSTICK_Y=PB06"
        return _badge("PyGamer", pins, "STICK_X=JOYSTICK_X STICK_Y=JOYSTICK_Y")
    if board_id == "pimoroni_picosystem":
        return {
            "name": "PicoSystem",
            "select": "Y",
            "restart": "switch it off and on",
            "chip": "rp2040",
            "size": (240, 240),
            "pins": _PICOSYSTEM_PINS,
            "screen": "BACKLIGHT LCD_RESET LCD_CS LCD_SCLK LCD_MOSI LCD_DC",
            "wiring": "B=SW_B A=SW_A START=SW_X SELECT=SW_Y RIGHT=SW_RIGHT DOWN=SW_DOWN UP=SW_UP "
            "LEFT=SW_LEFT SPEAKER=AUDIO RED=LED_R GREEN=LED_G BLUE=LED_B BATTERY=BAT_SENSE",
            "divider": 3,
            "lights": 1,
        }
    if board_id == "hack_club_sprig":
        return {
            "name": "Sprig",
            "select": "J",
            "restart": "switch it off, unplug it and plug it in again",
            "chip": "rp2040",
            "size": (160, 128),
            "pins": _PICO_PINS + _WITHOUT_RADIO + _SPRIG_PINS,
            "screen": "TFT_LITE MISO SCK MOSI TFT_CS TFT_DC GP26",
            "wiring": "B=BUTTON_K A=BUTTON_L START=BUTTON_I SELECT=BUTTON_J RIGHT=BUTTON_D "
            "DOWN=BUTTON_S UP=BUTTON_W LEFT=BUTTON_A SPEAKER=AUDIO_DIN BIT_CLOCK=AUDIO_BCLK "
            "WORD_SELECT=AUDIO_LRCLK",
            "divider": 3,
            "lights": 0,
        }
    return {
        "name": PICOS.get(board_id, board_id),
        "select": "Select",
        "restart": "unplug it and plug it in again",
        "chip": "rp2040",  # an RP2350 is the same in all that is modelled
        "size": (160, 128),
        "pins": _PICO_PINS + (_WITH_RADIO if board_id.endswith("_w") else _WITHOUT_RADIO),
        "screen": "",
        "wiring": PICO_WIRING if board_id in PICOS else "",
        "divider": 3,
        "lights": 0,
    }


def modules(board_id: str) -> list[str]:
    """Those in `modules` that the board's firmware has, apart from the ones that draw."""
    names = "analogio audiocore board busio digitalio keypad neopixel_write pwmio supervisor"
    return names.split() + ["audioio" if spec(board_id)["chip"] == "samd51" else "audiobusio"]
