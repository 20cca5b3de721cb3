"""What the stand-ins refuse and repaint on both Pythons, and how the benchmark measures."""

import pytest

from patience_tools.cli import main
from patience_tools.install.library import library_files
from patience_tools.simulator import Machine as Simulator
from patience_tools.smallvm.machine import Machine, VmFailure

pytestmark = pytest.mark.needs("micropython")

SCENE = """
import board
from displayio import Bitmap, Group, Palette, TileGrid
from vectorio import Rectangle
sheet, palette, root = Bitmap(32, 16, 4), Palette(4), Group()
grid = TileGrid(sheet, pixel_shader=palette, width=4, height=2, tile_width=8, tile_height=8)
root.append(grid)
blocks = Group()
block = Rectangle(pixel_shader=Palette(1), width=10, height=10, x=60, y=60)
"""
SHOWN = """
board.DISPLAY.root_group = root
board.DISPLAY.refresh()
def pixels():
    board.DISPLAY.refresh()
    print(sum((x2 - x1) * (y2 - y1) for _, (x1, y1, x2, y2) in board.DISPLAY.areas))
"""
WITH_BLOCK = "root.append(block); board.DISPLAY.refresh(); "

# A game that runs BODY for each press.
GAME = """
import keypad, board
from displayio import Bitmap, Palette, TileGrid
class boards:
    find = object
class App:
    play = None
    pages = ()
    def __init__(self, host):
        self.host = self.shell = self.player = self.scene = self
        self.keys = keypad.ShiftRegisterKeys(clock=board.BUTTON_CLOCK, data=board.BUTTON_OUT,
            latch=board.BUTTON_LATCH, key_count=8, value_when_pressed=True)
    def step(self):
        if self.keys.events.get_into(event) and event.pressed:
            BODY
        return 10
event = keypad.Event()
grid = TileGrid(Bitmap(8, 8, 2), pixel_shader=Palette(2), width=16)
kept = []
"""


def looping(body, **scenes):
    modules = {"__init__": "", "main": GAME.replace("BODY", body), "scenes/__init__": ""}
    modules |= {f"scenes/{name}": text for name, text in scenes.items()}
    tree = {f"lib/patience/{name}.py": text.encode() for name, text in modules.items()}
    return Machine("micropython", tree)


@pytest.fixture(params=["simulator", pytest.param("small VM", marks=pytest.mark.soak)])
def evaluate(request, tmp_path):
    """What some code prints, or else the exception that it raises."""

    def on_small_vm(code):
        try:
            return looping("pass").evaluate(code, strict=True)
        except VmFailure as failure:
            return str(failure).splitlines()[-1]

    def in_simulator(code):
        (tmp_path / "code.py").write_text(code)
        with Simulator(code=tmp_path / "code.py") as machine:
            try:
                machine.boot()
            except Exception as error:
                return repr(error)
        return machine.serial

    return on_small_vm if request.param == "small VM" else in_simulator


@pytest.mark.parametrize(
    ("change", "pixels"),
    [
        ("grid.x = 0; palette[1] = 0", 0),
        ("grid[0] = 0", 64),
        ("grid[0] = 1; grid[2, 1] = 1", 24 * 16),
        ("grid.hidden = False", 512),
        ("grid.x = 8", 40 * 16),
        ("grid.x = 100", 2 * 512),
        ("grid.x = 150", 512 + 10 * 16),
        ("root.scale = 2", 2048 + 512),
        ("palette.make_opaque(0)", 512),
        ("sheet[0, 0] = 1", 512),
        ("root.remove(grid)", 512),
        ("root.hidden = True", 512),
        ("root.hidden = True; board.DISPLAY.refresh(); grid[0] = 1", 0),
        ("board.DISPLAY.root_group = Group()", 160 * 128),
        ("root.append(block)", 100),
        ("blocks.append(block); root.append(blocks)", 70 * 70),
        (WITH_BLOCK + "block.x = 60", 0),
        (WITH_BLOCK + "block.width = 10", 100),
        (WITH_BLOCK + "block.hidden = True", 100),
        (WITH_BLOCK + "block.x = 80", 300),
        (WITH_BLOCK + "block.x = 81", 200),
        (WITH_BLOCK + "block.pixel_shader[0] = 1; board.DISPLAY.refresh()", 100),
        (WITH_BLOCK + "root.remove(block)", 100),
    ],
)
def test_pixels_are_counted_by_the_firmwares_rules(evaluate, change, pixels):
    assert evaluate(f"{SCENE}{SHOWN}{change}\npixels()") == f"{pixels}\n"


@pytest.mark.parametrize(
    ("misuse", "error"),
    [
        ("grid[0] = 8", "ValueError"),
        ("grid[4, 0] = 1", "IndexError"),
        ("grid.x = 1.5", "TypeError"),
        ("grid.name = 1", "AttributeError"),
        ("sheet[0, 0] = 4", "ValueError"),
        ("sheet[32, 0]", "IndexError"),
        ("palette[4] = 0", "IndexError"),
        ("Group().append(grid)", "ValueError"),
        ("TileGrid(sheet, pixel_shader=palette, tile_width=5)", "ValueError"),
        ("grid.bitmap = Bitmap(8, 8, 4)", "ValueError"),
        ("grid[-1] = 0", "IndexError"),
        ("root.card = 1", "AttributeError"),
        ("Rectangle(pixel_shader=palette, width=0, height=1)", "ValueError"),
        ("Rectangle(pixel_shader=sheet, width=1, height=1)", "TypeError"),
        ("block.y = 40000", "ValueError"),
        ("root.append(block); blocks.append(block)", "ValueError"),
        ("open('/save/slots.bin', 'r+b')", "OSError"),
    ],
)
def test_misuse_is_refused(evaluate, misuse, error):
    assert evaluate(SCENE + misuse).startswith(error)


@pytest.mark.parametrize(
    ("making", "struct_bytes"),
    [
        ("Bitmap(160, 128, 16)", 64 + 10240),
        ("Palette(16)", 32 + 16 * 24),
        ("TileGrid(sheet, pixel_shader=palette)", 128),
        ("TileGrid(sheet, pixel_shader=palette, height=12)", 128 + 32),
        ("Group()", 64 + 64),
        ("Rectangle(pixel_shader=palette, width=9, height=9)", 64 + 96),
    ],
)
def test_a_weight_weighs_the_firmwares_or_one_block_more(making, struct_bytes):
    code = f"""{SCENE}
import gc
def weigh():
    gc.collect()
    before = gc.mem_alloc()
    thing = {making}
    gc.collect()
    print(gc.mem_alloc() - before)
weigh()
"""
    assert 0 <= int(looping("pass").evaluate(code)) - struct_bytes <= 32


def test_the_game_gets_the_heap_of_a_bare_vm():
    machine = looping("bytearray(90 * 1024)")
    machine.squeeze(["A"], 100)
    with pytest.raises(VmFailure, match="MemoryError"):
        machine.squeeze(["A"], 90)


def test_a_survey_charges_a_scene_for_what_it_keeps():
    playing = "class play: id = 'g'; deal = status = move_count = 0\n"
    playing += "play.game = play.session = play\n"
    body = "__import__('patience.scenes.only'); from patience.scenes.only import play as p"
    machine = looping(f"{body}; self.play = p; kept.append(bytearray(30 * 1024))", only=playing)
    free = [machine.survey(["A"] * presses, 50)["g"]["only"] / 1024 for presses in (1, 2)]
    assert 13 < free[0] < 20 and free[1] == pytest.approx(free[0] - 30, abs=0.5)


def test_only_the_games_allocations_show():
    assert looping("grid[1] = 0").squeeze(["A"], 100).turns[1].allocated == 0
    assert looping("bytearray(64)").squeeze(["A"], 100).turns[1].allocated >= 64


@pytest.mark.soak
@pytest.mark.needs("valgrind")
def test_counts_repeat_and_grow_with_the_work():
    first, again, double = (
        looping(f"for n in range({rounds}): grid[n & 15] = grid[3]").count(["A"]).turns[1]
        for rounds in (500, 500, 1000)
    )
    assert first == again
    assert double.instructions == pytest.approx(2 * first.instructions, rel=0.1)


def test_the_text_library_makes_a_label_of_weights():
    code = """
import terminalio
from adafruit_display_text.label import Label
print(Label(terminalio.FONT, text="Won", scale=2, base_alignment=True).width)
"""
    assert Machine("micropython", library_files()).evaluate(code) == "18\n"


def test_a_missing_vm_gets_a_message(capsys):
    assert main(["bench", "--vm", "no-such-vm"]) == 1
    assert "cannot run no-such-vm" in capsys.readouterr().err
