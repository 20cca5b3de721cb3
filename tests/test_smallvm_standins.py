"""What the stand-ins refuse and repaint on both Pythons, and how the benchmark leaves them out."""

import pytest

from patience_tools.cli import main
from patience_tools.simulator import Machine as Simulator
from patience_tools.smallvm.depth import deepest_call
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


@pytest.fixture(params=["small VM", "simulator"])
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
    ("layers", "emulated_us"),
    [
        ("", 0.82),
        ("felt", 3.15),
        ("solid", 5.47),
        ("solid, felt", 3.15),
        ("felt, clear", 7.39),
        ("solid, clear", 9.71),
        ("solid, third", 8.5),
        ("felt, half(0), half(80)", 5.83),
    ],
)
def test_a_screen_is_priced_by_its_layers_from_the_top_down(layers, emulated_us):
    code = f"""{SCENE}
from patience_tools.firmware import circuit
glass, striped = Palette(2), Bitmap(3, 1, 2)
glass.make_transparent(0)
striped[0] = 1
felt = Rectangle(pixel_shader=palette, width=160, height=128)
solid, clear = (TileGrid(sheet, pixel_shader=p, width=5, height=8) for p in (palette, glass))
third = TileGrid(striped, pixel_shader=glass, width=54, height=128)
def half(x):
    return TileGrid(Bitmap(80, 128, 2), pixel_shader=palette, x=x)
root.pop()
for layer in [{layers}]:
    root.append(layer)
{SHOWN}
print(circuit.panel.drawing_us / (160 * 128))
"""
    assert float(looping("pass").evaluate(code, strict=True)) == pytest.approx(
        emulated_us, rel=0.06
    )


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


@pytest.mark.needs("valgrind")
def test_the_cost_of_sound_and_of_the_clock_is_left_out():
    def cost(call):
        setup = "import audiocore, audioio, supervisor; note = audiocore.RawSample(plain); "
        setup += "out = audioio.AudioOut(board.SPEAKER); "
        machine = looping(f"{setup}[{call} for _ in range(200)]")
        return machine.count(["A"], 150).turns[1].instructions

    ours = cost("out.play(note, loop=True) or out.stop() or supervisor.ticks_ms()")
    assert ours == pytest.approx(cost("dict(loop=True) and dict() or globals()"), rel=0.3)


def test_a_missing_vm_gets_a_message(capsys):
    assert main(["bench", "--vm", "no-such-vm"]) == 1
    assert "cannot run no-such-vm" in capsys.readouterr().err
