"""Each board's module, on the simulator's stand-ins for its hardware."""

import random
import re
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import pytest

import screen
from patience import buttons
from patience.boards import BOARDS
from patience.buttons import DOWN, LEFT, NO_EVENT, RELEASED, RIGHT, UP, A
from patience_tools.firmware.boardspecs import BUTTONS, PICO_WIRING, pairs, spec
from patience_tools.simulator import Machine
from saves import calculation, switched_on, tap

HARDWARE = Path(__file__).parent.parent / "hardware"
PICO = "raspberry_pi_pico"
CENTRE = 32768


def found(board, **options):
    machine = Machine(board, **options)
    return machine, machine.module("boards").find()


def drain(device):
    events = [device.event() for _ in range(100)]
    return [event for event in events if event != NO_EVENT]


def complaint(board=PICO, **options):
    boards = Machine(board, **options).module("boards")
    with pytest.raises(boards.SetupError) as caught:
        boards.find()
    return str(caught.value)


@pytest.mark.parametrize("board", BOARDS)
def test_every_button_gives_one_press_and_one_release(board):
    machine, device = found(board)
    assert not device.display.auto_refresh
    assert (device.display.width, device.display.height) == machine.size
    assert len(device.select_name) <= 3 and len(device.start_name) <= 5
    for name in BUTTONS:
        machine.hold(name)
        assert drain(device) == [getattr(buttons, name)]
        machine.release(name)
        assert drain(device) == [getattr(buttons, name) | RELEASED]


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("firmware", ["9.2.0", "9.2.9"])
def test_select_is_read_alone_and_the_pins_are_left_free(board, firmware):
    machine = Machine(board, draw=False)
    circuit = machine.circuit
    circuit.firmware = firmware
    boards = machine.module("boards")
    display, claimed = circuit.display, [pin.claimed for pin in circuit.pins.values()]
    for held in [], ["SELECT"], ["B"], ["B", "SELECT"], set(BUTTONS) - {"SELECT"}:
        for button, name in enumerate(BUTTONS):
            circuit.set_button(button, name in held)
        assert boards.select_is_held() == ("SELECT" in held)
        assert [pin.claimed for pin in circuit.pins.values()] == claimed
    assert circuit.display is display and not circuit.scanners
    assert machine.serial == "" and machine.tones == machine.lights == []


@pytest.mark.parametrize("board", BOARDS)
def test_an_overflow_keeps_the_queued_presses_and_leaves_no_button_down(board):
    machine, device = found(board)
    machine.hold("START")
    for _ in range(50):
        machine.hold("A")
        machine.release("A")
    machine.release("START")
    events = drain(device)
    assert events.count(A) == 32
    last = {event & ~RELEASED: event for event in events}
    assert all(event & RELEASED for event in last.values())
    machine.hold("A")
    assert drain(device) == [A]


@pytest.mark.parametrize("board", BOARDS)
def test_tones_and_backlight(board):
    machine, device = found(board)
    device.tone(440)
    assert machine.tones == [440]
    device.tone(0)
    assert machine.tones == [440, 0]
    device.rest()
    amplifier = machine.circuit.parts.get("AMPLIFIER")
    assert not (amplifier and amplifier.level)
    device.backlight(30)
    assert machine.backlight == 30


@pytest.mark.parametrize("board", BOARDS[:3])
@pytest.mark.parametrize("colour", [0xFF0000, 0x00FF00, 0x0000FF])
def test_lights_are_dim_and_of_the_right_colour(board, colour):
    machine, device = found(board)
    device.lights(colour)
    assert machine.lights[-1] and machine.lights[-1] & ~(colour & 0x1F1F1F) == 0
    device.lights(0)
    assert machine.lights[-1] == 0


@pytest.mark.parametrize("board", BOARDS[:3])
def test_battery(board):
    machine, device = found(board)
    for volts, low, high in [(4.2, 100, 100), (3.75, 45, 55), (3.2, 0, 0)]:
        machine.battery_volts = volts
        assert low <= device.battery() <= high


@pytest.mark.parametrize("board", BOARDS)
def test_a_build_without_the_optional_modules_still_has_buttons(board):
    missing = ["audioio", "audiocore", "audiobusio", "pwmio", "neopixel_write"]
    if board != "pygamer":
        missing.append("analogio")
    machine, device = found(board, missing=missing)
    device.tone(440)
    device.lights(0xFFFFFF)
    assert (device.battery() == -1) == (board != "pygamer")
    assert machine.tones == machine.lights == []
    machine.hold("UP")
    assert drain(device) == [UP]


def test_a_pico_with_no_backlight_pin_plays():
    with Machine(PICO, settings={"PATIENCE_BACKLIGHT": "none"}, draw=False) as machine:
        machine.boot()
        machine.wait(200_000)
        assert "New game" in screen.text(machine) and machine.serial == ""


@pytest.mark.parametrize("board", ["pybadge", PICO])
def test_the_shortest_note_is_heard_in_full_after_a_slow_redraw(board):
    with switched_on(calculation(), board=board) as machine:
        machine.app.host.animates = False
        machine.wait(11_000)
        changes = []
        machine.circuit.on_tone = lambda hertz: changes.append(machine.clock.now)
        tap(machine, "A")
        machine.wait(500)
        tap(machine, "A")
        machine.wait(500)
        first, second = changes[1] - changes[0], changes[3] - changes[2]
        assert first >= (115 if board == "pybadge" else 15) and 15 <= second < 40
        machine.wait(11_000)
        assert not (board == "pybadge" and machine.circuit.parts["AMPLIFIER"].level)


def stick_events(path):
    machine, device = found("pygamer")
    events = []
    for x, y in path:
        machine.circuit.stick[:] = [CENTRE + x, CENTRE + y]
        events += drain(device)
    return events


def test_a_slow_and_shaky_push_of_the_stick_is_one_press():
    chance = random.Random(1)
    there = list(range(0, 29000, 200))
    path = [
        (x + chance.randint(-3000, 3000), chance.randint(-3000, 3000)) for x in there + there[::-1]
    ]
    assert stick_events(path) == [RIGHT, RIGHT | RELEASED]


def test_a_diagonal_is_one_direction():
    path = [(-25000, 24000), (-24000, 25000), (-25000, 24000), (0, 0)]
    assert stick_events(path) == [LEFT, LEFT | RELEASED]


def test_rolling_the_stick_round_releases_one_direction_before_the_next():
    path = [(30000, 0), (21000, 21000), (0, 30000), (0, -30000)]
    assert stick_events(path) == [RIGHT, RIGHT | RELEASED, DOWN, DOWN | RELEASED, UP]


def test_an_unknown_board_is_told_how_to_add_itself():
    assert "lib/patience/boards/meowbit_v121.py" in complaint("meowbit_v121")


def test_settings_move_a_picos_pins():
    settings = {"PATIENCE_A": " gp27", "PATIENCE_SCK": "GP10", "PATIENCE_MOSI": "GP11"}
    settings |= {"PATIENCE_SPEAKER": "none", "PATIENCE_ROTATION": 180, "PATIENCE_X_OFFSET": "2"}
    machine, device = found(PICO, settings=settings)
    machine.hold("A")
    device.tone(440)
    assert drain(device) == [A]
    assert machine.circuit.pins["GP27"].claimed and not machine.circuit.pins["GP6"].claimed
    assert device.display.bus.panel and machine.tones == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('PATIENCE_A = "GP99"', "PATIENCE_A is GP99"),
        ('PATIENCE_A = "GP25"', "PATIENCE_A is GP25"),
        ('PATIENCE_A = "board_id"', "PATIENCE_A is BOARD_ID"),
        ('PATIENCE_A = ""', "PATIENCE_A is empty"),
        ('PATIENCE_A = "none"', "PATIENCE_A is NONE"),
        ("PATIENCE_A = 10", "PATIENCE_A is 10; name the pin"),
        ("PATIENCE_A = GP10", "PATIENCE_A cannot be read"),
        ("PATIENCE_A = 'GP10'", "PATIENCE_A cannot be read"),
        ('PATIENCE_A = "GP2"', "PATIENCE_A and PATIENCE_UP are both GP2"),
        ('PATIENCE_SCK = "GP10"', "PATIENCE_SCK and PATIENCE_MOSI must be"),
        ('PATIENCE_SPEAKER = "GP1"', "PATIENCE_SPEAKER shares"),
        ('PATIENCE_SPEAKER = "GP0"', "PATIENCE_SPEAKER shares"),
        ('PATIENCE_LFET = "GP10"', "PATIENCE_LFET is not a setting"),
        ('patience_a = "GP10"', "PATIENCE_A is skipped"),
        ('PATIENCE_A: "GP10"', "PATIENCE_A is skipped"),
        ('\ufeffPATIENCE_A = "GP10"', "PATIENCE_A is skipped"),
        ('[pins]\nPATIENCE_A = "GP10"', "PATIENCE_A is skipped"),
        ('PATIENCE_A = "GP10"\nPATIENCE_A = "GP11"', "PATIENCE_A is there twice"),
        ("PATIENCE_ROTATION = 90", "PATIENCE_ROTATION is 90"),
        ('PATIENCE_COLORS = "GRB"', "PATIENCE_COLORS is GRB"),
        ("PATIENCE_Y_OFFSET = -1", "PATIENCE_Y_OFFSET is -1"),
        ('PATIENCE_SCREEN = "240x240"', "PATIENCE_SCREEN is 240X240, but must be ST7735 or ST7789"),
        ('PATIENCE_SCREEN = "ST7789"\nPATIENCE_X_OFFSET = 2', "X_OFFSET is 2, but must be 0."),
        ('PATIENCE_PRESET = "Pico-LCD-1.14"', "is PICO-LCD-1.14, but must be NONE or PICO-LCD-1.3"),
        ('PATIENCE_PRESET = "Pico-LCD-1.3"\nPATIENCE_A = "GP2"', "and PATIENCE_UP are both GP2"),
    ],
)
def test_a_wrong_setting_names_its_key(line, words):
    assert words in complaint(settings=f'WIFI = "x"\r\n{line}  # note\r\n'.encode())


def button_names(device):
    return device.a_name, device.b_name, device.select_name, device.start_name


def test_a_sprigs_buttons_are_those_of_its_makers_firmware():
    machine, device = found("hack_club_sprig")
    gpio = {"W": 5, "A": 6, "S": 7, "D": 8, "I": 12, "J": 13, "K": 14, "L": 15}
    letters = ("W", "A", "S", "D", *button_names(device))
    parts = [machine.circuit.pins[f"GP{gpio[letter]}"].part for letter in letters]
    assert parts == ["UP", "LEFT", "DOWN", "RIGHT", "A", "B", "SELECT", "START"]


def test_a_sprig_plays_every_note_at_a_rate_that_its_amplifier_takes():
    machine, device = found("hack_club_sprig")
    notes = list(range(100, 4000, 37))
    for hertz in notes:
        device.tone(hertz)
    assert [hertz for hertz in machine.tones if hertz] == notes


@pytest.mark.parametrize("board", BOARDS)
def test_the_installer_and_the_screen_agree_on_selects_name(board):
    assert spec(board)["select"].upper().startswith(found(board)[1].select_name)


def test_the_diagram_the_guide_and_the_simulator_have_the_default_pins():
    defaults = dict(Machine(PICO).module("boards.pico_settings").DEFAULT_PINS)
    drawn = {}
    for group in ElementTree.parse(HARDWARE / "pico-wiring.svg").findall("{*}g"):
        if group.get("id").isupper():
            texts = [text.text for text in group.findall("{*}text")]
            assert group.get("id") in texts
            (drawn[group.get("id")],) = [text for text in texts if text.startswith("GP")]
    guide = (HARDWARE / "pico.md").read_text()
    listed = dict(re.findall(r'\| `PATIENCE_(\w+)` \| `"(GP\d+)"`', guide))
    assert defaults == drawn == listed == pairs(PICO_WIRING)


def test_the_screen_calls_a_sprigs_buttons_by_their_own_letters():
    with Machine("hack_club_sprig") as machine:
        machine.boot()
        assert screen.footer(machine) == "L go J next challenge"
