"""The simulated machine itself, running small programs in place of the game."""

import sys

import pytest
from PIL import Image

import screen
from patience.boards import BOARDS
from patience.session import Session
from patience_tools.simulator import Machine, PowerCut

# Moves a red square by its buttons, and makes a slow save of each press.
SQUARE = """
import displayio, microcontroller, random
from patience import boards
device = boards.find()
palette = displayio.Palette(1)
palette[0] = 0xFF0000
square = displayio.TileGrid(displayio.Bitmap(8, 8, 1), pixel_shader=palette)
device.display.root_group = displayio.Group()
device.display.root_group.append(square)
boards.luck = random.getrandbits(30)
def step():
    event = device.event()
    if 0 <= event < 8:
        print(event, end="")
        square.x += 20
        microcontroller.nvm[0] = event
    device.display.refresh()
    return 0
"""


LOOP = """
import time
class app:
    step = step
while True:
    time.sleep(app.step() / 1000)
"""


def looping(folder, program):
    (folder / "code.py").write_text(program + LOOP)
    return folder / "code.py"


@pytest.fixture
def square(tmp_path):
    return looping(tmp_path, SQUARE)


@pytest.mark.parametrize("draw", [True, False])
@pytest.mark.parametrize("board", BOARDS)
def test_presses_reach_the_program_and_its_pixels_the_screen(board, draw, square, tmp_path):
    with Machine(board, code=square, draw=draw) as machine:
        machine.boot()
        machine.press("LEFT", "A")
        machine.screenshot(tmp_path / "new/shot.png")
    image = Image.open(tmp_path / "new/shot.png")
    assert machine.serial == "71"
    assert image.size == machine.size and image.getbbox() == (40, 0, 48, 8)
    assert image.getpixel((40, 0)) == (255, 0, 0)
    assert machine.repainted == image.width * image.height + 4 * 64


SHAPES = """
import board
from displayio import Bitmap, Group, Palette, TileGrid
from vectorio import Rectangle
palette = Palette(3)
palette[1], palette[2] = 0xFF0000, 0x0000FF
palette.make_transparent(0)
root, inner, dots = Group(), Group(x=10, y=20, scale=2), Bitmap(2, 1, 4)
board.DISPLAY.root_group = root
root.append(inner)
block = Rectangle(pixel_shader=palette, width=30, height=5, x=1, color_index=1)
inner.append(block)
dots[1, 0] = 2
inner.append(TileGrid(dots, pixel_shader=palette, x=1))
def changes():
    yield 0
    block.y = 30
    yield 0
    root.remove(inner)
    yield 0
step = changes().__next__
"""


def test_a_rectangle_is_drawn_as_the_firmware_draws_it(tmp_path):
    def picture():
        return Image.frombytes("RGB", machine.size, machine.pixels())

    with Machine(code=looping(tmp_path, SHAPES)) as machine:
        machine.boot()
        assert picture().getbbox() == (12, 20, 42, 25)  # the scale moves it, and no more
        assert [picture().getpixel((x, 20)) for x in (13, 14)] == [(255, 0, 0), (0, 0, 255)]
        machine.wait(1)
        assert picture().getbbox() == (12, 20, 42, 85) and picture().getpixel((20, 20)) == (0, 0, 0)
        asking = [type(layer).__name__ for layer, _ in machine.screen.display.areas]
        assert asking == ["Shape", "Shape"]
        machine.wait(1)
        assert picture().getbbox() == (12, 80, 42, 85)  # its group went, and it was forgotten


def test_taps_during_a_save_are_queued(square):
    with Machine(code=square) as machine:
        machine.boot()
        machine.hold("A")
        machine.hold("B", after=10)
        machine.release("B", after=20)
        machine.wait(1)
        assert (machine.serial, machine.circuit.waiting()) == ("1", 2)
        machine.wait(200)
        assert machine.serial == "10"


def test_a_cut_ends_the_program_and_a_boot_starts_afresh(square):
    modules = set(sys.modules)
    with Machine(code=square) as machine:
        machine.boot()
        first = machine.module("boards")
        machine.flash.cut_after(0)
        with pytest.raises(PowerCut):
            machine.press("A")
        assert not machine.running
        machine.boot()
        assert machine.running and machine.module("boards") is not first
    assert not {"board", "supervisor", "patience.boards.pybadge"} & (set(sys.modules) - modules)


def test_chance_follows_the_seed(square):
    def luck(seed):
        with Machine(code=square, seed=seed) as machine:
            machine.boot()
            return machine.module("boards").luck

    assert luck(1) == luck(1) != luck(2)


def test_an_exception_that_escapes_reaches_the_caller(tmp_path):
    program = "step = (10 // n for n in (1, 0)).__next__"
    with Machine(code=looping(tmp_path, program)) as machine:
        machine.boot()
        with pytest.raises(ZeroDivisionError):
            machine.wait(10)
        with pytest.raises(RuntimeError, match="not running"):
            machine.wait(10)


def test_a_step_takes_the_pause_that_it_asks_for(tmp_path):
    machine = Machine(code=looping(tmp_path, "step = iter([10] + [0, 5, 10, 100] * 2).__next__"))
    machine.screen.display.auto_refresh = False
    machine.boot()
    seen = []
    for options in [{}] * 4 + [{"least_ms": 0}] * 4:
        start = machine.clock.now
        machine.step(**options)
        seen.append((machine.clock.now - start, machine.busy))
    assert [ms for ms, _ in seen] == [10, 10, 10, 100, 0, 5, 10, 100]
    assert [busy for _, busy in seen] == [True, True, False, False] * 2


def test_a_reload_saves_and_runs_code_py_again_but_not_boot_py():
    machine = Machine(usb=True, draw=False)
    machine.hold("SELECT")
    machine.boot()
    machine.release("SELECT")
    machine.begin(Session("calculation", 1, strict=False))
    machine.press("A", "A")
    first, erases = machine.app, machine.flash.nvm_erases
    machine.reload()
    assert machine.app is not first and machine.session.move_count == 2
    assert machine.flash.nvm_erases > erases and machine.flash.drive.held and not machine.resets


@pytest.mark.parametrize("name", ["ReloadException", "KeyboardInterrupt"])
def test_the_boards_own_loop_saves_at_a_reload_too(name):
    interruption = type(name, (BaseException,), {})

    def sleep(_):
        machine.shell.saver.touch()
        machine.session.play(move)
        raise interruption

    machine = Machine(draw=False)
    machine.boot()
    machine.begin(session := Session("calculation", 1))
    machine.settle()
    machine.reload()
    move = session.rules.legal_moves(session.position)[0]
    machine.firmware("time").sleep = sleep
    with pytest.raises(interruption):
        machine.module("main").run()
    machine.boot()
    assert machine.session.move_count == 1


def test_the_built_in_font_has_the_letters_that_blinka_reads():
    from terminalio import FONT

    font = Machine().firmware("terminalio").FONT
    cells = [(x, y) for x in range(6) for y in range(12)]
    for code in range(32, 127):
        ours, theirs = font.get_glyph(code), FONT.get_glyph(code)
        assert ours[2:] == (6, 12, 0, 0, 6, 0)
        left = 6 * ours.tile_index
        assert [ours.bitmap[left + x, y] for x, y in cells] == [theirs.bitmap[at] for at in cells]
    assert font.get_glyph(31) is font.get_glyph(ord("♠")) is None


def test_the_title_is_large_with_that_font_and_small_without():
    def title(**options):
        machine = Machine(**options)
        machine.boot()
        assert machine.serial == "" and "New game" in screen.text(machine)
        return machine.pixels()

    small = title(missing=["terminalio"])
    assert title() != small == title(missing=["adafruit_display_text.label"])


def test_ticks_wrap_about_65_seconds_after_each_power_on():
    machine = Machine()
    for _ in range(2):
        machine.screen.display.auto_refresh = False
        ticks, sleep = machine.firmware("supervisor").ticks_ms, machine.firmware("time").sleep
        sleep(65.5)
        assert ticks() == (1 << 29) - 36
        sleep(0.1)
        assert ticks() == 64
        machine.power_off()


def test_a_session_from_the_pc_is_rebuilt_from_the_boards_own_classes():
    machine = Machine()
    session = Session("calculation", 1)
    session.play(session.rules.legal_moves(session.position)[0])
    copy = machine.adopt(session)
    assert type(copy) is machine.module("session").Session
    assert copy.rules is machine.firmware(session.rules.__name__)
    assert copy.position == session.position and copy.undo() and session.made == 1


@pytest.mark.parametrize(
    ("board", "code", "error"),
    [
        ("pybadge", "import typing", ImportError),
        ("pybadge", "from random import shuffle", ImportError),
        ("pybadge", "import circuit", ImportError),
        ("raspberry_pi_pico", "import audioio", ImportError),
        ("pybadge", "board.JOYSTICK_X", AttributeError),
        ("raspberry_pi_pico", "board.DISPLAY", AttributeError),
        ("pybadge", "DigitalInOut(board.TFT_CS)", ValueError),
        ("pybadge", "DigitalInOut(board.D8); DigitalInOut(board.NEOPIXEL)", ValueError),
        ("pybadge", "DigitalInOut(board.D8).value = True", AttributeError),
        ("pybadge", "import analogio; analogio.AnalogIn(board.D5)", ValueError),
        ("pimoroni_picosystem", "import pwmio; pwmio.PWMOut(board.LED_G)", ValueError),
    ],
)
def test_what_the_firmware_refuses_is_refused(board, code, error, tmp_path):
    (tmp_path / "code.py").write_text(f"import board\nfrom digitalio import DigitalInOut\n{code}")
    with Machine(board, code=tmp_path / "code.py") as machine, pytest.raises(error):
        machine.boot()
