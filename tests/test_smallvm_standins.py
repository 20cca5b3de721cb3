"""The benchmark's instruments: strict displayio, the pixel count, and leaving stand-ins out."""

import pytest

from patience_tools.cli import main
from patience_tools.smallvm.depth import deepest_call
from patience_tools.smallvm.machine import Machine, VmFailure

pytestmark = pytest.mark.needs("micropython")

SCENE = """
import board
from displayio import Bitmap, Group, Palette, TileGrid
from patience_tools.smallvm.inside import log
sheet, palette, root = Bitmap(32, 16, 4), Palette(4), Group()
grid = TileGrid(sheet, pixel_shader=palette, width=4, height=2, tile_width=8, tile_height=8)
root.append(grid)
"""
SHOWN = SCENE + "board.DISPLAY.root_group = root\nboard.DISPLAY.refresh()\n"

# A main loop that runs BODY for each press of A.
LOOP = """
import time, keypad, board
from displayio import Bitmap, Palette, TileGrid
class app:
    busy = session = None
def nest(depth):
    return [nest(depth - 1) for _ in "x"] if depth else 0
def run():
    keys = keypad.ShiftRegisterKeys(clock=board.BUTTON_CLOCK, data=board.BUTTON_OUT,
        latch=board.BUTTON_LATCH, key_count=8, value_when_pressed=True)
    event = keypad.Event()
    grid = TileGrid(Bitmap(8, 8, 2), pixel_shader=Palette(2), width=16)
    plain = bytearray(16)
    while True:
        if keys.events.get_into(event) and event.pressed:
            BODY
        time.sleep(0)
"""


def looping(body):
    tree = {
        "code.py": b"import patience.main\npatience.main.run()",
        "lib/patience/__init__.py": b"",
        "lib/patience/main.py": LOOP.replace("BODY", body).encode(),
    }
    return Machine("micropython", tree)


def evaluate(code, strict=True):
    return looping("pass").evaluate(code, strict)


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
        ("root.hidden = True; board.DISPLAY.refresh(); grid[0] = 1", 512),
        ("board.DISPLAY.root_group = Group()", 160 * 128),
    ],
)
def test_pixels_are_counted_by_the_firmwares_rules(change, pixels):
    count = "log.counts[4]"
    code = f"{SHOWN}{count} = 0\n{change}\nboard.DISPLAY.refresh()\nprint({count})"
    assert int(evaluate(code)) == pixels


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
        ("open('/save/slots.bin', 'r+b')", "OSError"),
    ],
)
def test_misuse_is_refused(misuse, error):
    with pytest.raises(VmFailure, match=error):
        evaluate(SCENE + misuse)


@pytest.mark.parametrize(
    ("making", "struct_bytes"),
    [
        ("Bitmap(160, 128, 16)", 64 + 10240),
        ("Palette(16)", 32 + 16 * 24),
        ("TileGrid(sheet, pixel_shader=palette)", 128),
        ("TileGrid(sheet, pixel_shader=palette, height=12)", 128 + 32),
        ("Group()", 64 + 64),
    ],
)
def test_a_light_object_weighs_the_firmwares_or_one_block_more(making, struct_bytes):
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
    assert 0 <= int(evaluate(code, strict=False)) - struct_bytes <= 32


def test_the_game_gets_the_heap_of_a_bare_vm():
    machine = looping("bytearray(90 * 1024)")
    machine.squeeze(["A"], 100)
    with pytest.raises(VmFailure, match="MemoryError"):
        machine.squeeze(["A"], 90)


def test_only_the_games_allocations_show():
    assert [turn.allocated for turn in looping("grid[1] = 0").weigh(["A"]).turns[1:]] == [0, 0]
    assert looping("bytearray(64)").weigh(["A"]).turns[1].allocated >= 64


def test_call_depth_counts_the_games_frames():
    # code.py, run, and then three calls with a comprehension between each two
    assert len(deepest_call(looping("nest(2); grid[1] = 0"), ["A"])) == 7


@pytest.mark.needs("valgrind")
def test_a_standin_is_counted_like_a_builtin_and_counts_repeat():
    machine = looping("for n in range(200): grid[n & 15] = grid[3]")
    first, again = (machine.count(["A"], 150).turns for _ in range(2))
    assert first == again
    main_py = "lib/patience/main.py"
    machine.tree[main_py] = machine.tree[main_py].replace(b"grid[", b"plain[")
    native = machine.count(["A"], 150).turns[1].instructions
    assert first[1].instructions == pytest.approx(native, rel=0.15)


def test_a_missing_vm_gets_a_message(capsys):
    assert main(["bench", "--vm", "no-such-vm"]) == 1
    assert "cannot run no-such-vm" in capsys.readouterr().err
