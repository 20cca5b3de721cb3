"""Runs an installed tree on a small VM, and reads back what each turn of its main loop cost."""

import json
import operator
import os
import re
import shutil
import subprocess
import tempfile
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from patience_tools import firmware
from patience_tools.errors import UserError
from patience_tools.firmware.boardspecs import BUTTONS
from patience_tools.firmware.meter import KINDS
from patience_tools.install.plan import SAVE_FILE, SAVE_SIZE
from patience_tools.install.tree import Tree, shrink, write_tree
from patience_tools.smallvm.inside import log
from patience_tools.smallvm.inside.calibrate import REPEATS

KB = 1024
PAUSE, COLLECT = "PAUSE", "COLLECT"
_ITEMS = {name: number for number, name in enumerate(BUTTONS)}
_ITEMS |= {PAUSE: log.PAUSE, COLLECT: log.COLLECT}
_ROOMY = 2048 * KB
_STANDIN_ROOM = 256 * KB  # more than the stand-ins need to compile
_INSIDE = "patience_tools.smallvm.inside"
_CALLGRIND = ("--tool=callgrind", "--dump-before=fsync", "--combine-dumps=yes", "--dump-line=no")
_TIMEOUT_SECONDS = 3600
_FIRST_TABLE_OF_NAMES = 20
_NAME_HASH_AND_LENGTH = 3
_CALIBRATE = f"sys.path.append('../vm')\nfrom {_INSIDE} import calibrate\ncalibrate.run()\n"
_COLLECT = """
import gc, sys
gc.collect()
game = None
for _ in range(3000):
    game = (game,)
sys.stdout.flush(); gc.collect(); sys.stdout.flush()
"""
_LOAD_EACH = """
import gc, micropython
for name in {!r}.split():
    try:
        __import__(name)
    except ImportError:
        pass  # it is only for the type checker
    gc.collect()
    print("@", gc.mem_alloc())
    micropython.qstr_info()
"""


class VmFailure(UserError):
    """The game did not get to the end of its script. The text has the VM's output."""


@dataclass(frozen=True)
class Table:
    """As an item of a script, goes straight to this game."""

    game: str
    deal: int
    strict: bool
    moves: Sequence[int]


# An item is a button's name, "wait:MS", PAUSE, COLLECT or a Table. Each waits for an idle game.
Script = Sequence[str | Table]


@dataclass(frozen=True)
class Turn:
    """One `app.step()`. A figure that the run did not measure is 0."""

    item: int  # the index in the script of the item under way; -1 at power-on
    move_count: int
    pixels: int
    frames: int
    drawing_us: int  # what those pixels take the firmware, as an estimate
    heap: int  # bytes in use as it starts
    allocated: int  # negative if garbage was collected
    instructions: int


@dataclass(frozen=True)
class Run:
    turns: list[Turn]
    table: tuple[str, int, int] | None  # the last session's game, deal and status
    save: bytes
    output: str


@dataclass(frozen=True)
class Footprint:
    heap: int
    names: int  # identifiers and short strings, which are never freed
    letters: int
    name_bytes: int  # their letters and their table


class Machine:
    def __init__(self, program: str, tree: Tree) -> None:
        found = shutil.which(program)
        if not found:
            raise UserError(
                f"cannot run {program}; install conda-forge's micropython, or name a VM with --vm"
            )
        self.program = os.path.abspath(found)
        self.tree = tree
        self.notes: set[str] = set()  # what a reader of its figures should know

    def check(
        self, script: Script, board: str = "pybadge", save: bytes = b"", animate: bool = False
    ) -> Run:
        """Play beside the strict stand-ins, and count pixels."""
        return self._play(start(board, True, animate), script, save, _ROOMY)

    def price(self, script: Script) -> Run:
        """As `check` on a PyBadge, and also estimate the time that drawing takes."""
        return self._play(start(strict=True, priced=True), script, b"", _ROOMY)

    def weigh(self, script: Script) -> Run:
        """Play on a PyBadge with so much heap that no garbage hides an allocation."""
        return self._play(start(weigh=True), script, b"", _ROOMY)

    def squeeze(self, script: Script, heap_kb: int, save: bytes = b"") -> Run:
        """Play, with animation, in just the room that a bare VM has with this heap."""
        needed, _ = self._name_bytes
        setup = start(animate=True) + f"driver.reserve_names({needed})\n"
        setup += f"driver.leave_free({self._free(heap_kb * KB) - needed})\n"
        return self._play(setup, script, save, heap_kb * KB + _STANDIN_ROOM)

    def count(self, script: Script, heap_kb: int, save: bytes = b"") -> Run:
        """Play on a PyBadge under valgrind, and count the game's own instructions."""
        needed, taken = self._name_bytes
        heap = heap_kb * KB + self.standin_bytes + taken - needed
        # Or the stand-ins' names may call for a new table in the middle of a search.
        setup = start(weigh=True) + f"driver.reserve_names({needed})\n"
        return self._play(setup, script, save, heap, True)

    def evaluate(self, code: str, strict: bool = False, heap: int = _ROOMY) -> str:
        """What some code prints, when it runs in place of code.py."""
        with self.folder(start(strict=strict, priced=strict) + code, [], b"") as drive:
            return self._execute(drive, heap)

    @property
    def modules(self) -> list[str]:
        """Those of the tree that a PyBadge may load."""
        paths = [re.fullmatch(r"lib/(.*?)(/__init__)?\.m?py", path) for path in self.tree]
        names = [path[1].replace("/", ".") for path in paths if path]
        return [name for name in names if not re.match(r"patience\.boards\.(?!pybadge$)", name)]

    def load_each(self, modules: Sequence[str]) -> list[Footprint]:
        """What the heap holds at first, and after each of these imports."""
        output = self.evaluate(_LOAD_EACH.format(" ".join(["gc", *modules])))
        rows = re.findall(r"@ (\d+)\n.*n_qstr=(\d+).*data_bytes=(\d+).*total_bytes=(\d+)", output)
        return [Footprint(*map(int, row)) for row in rows]

    @cached_property
    def _name_bytes(self) -> tuple[int, int]:
        """The tables that all the game's names need by themselves, and take beside the stand-ins'.

        Each table is twice the last, so the stand-ins' names could cost the game 14 KB at once.
        """
        first, *_, last = self.load_each(self.modules)
        taken = (last.name_bytes - last.letters) - (first.name_bytes - first.letters)
        pointer = int(self.evaluate("import struct\nprint(struct.calcsize('P'))"))
        places = 0
        while places < last.names - first.names:
            places += places + _FIRST_TABLE_OF_NAMES
        return places * (pointer + _NAME_HASH_AND_LENGTH), taken

    @cached_property
    def standin_bytes(self) -> int:
        """The heap that the stand-ins and the driver keep for themselves."""
        with_them = int(self.evaluate("import gc\ngc.collect()\nprint(gc.mem_free())"))
        return self._free(_ROOMY) - with_them

    @cached_property
    def standin_costs(self) -> tuple[int, int, list[float]]:
        """The instructions of a mark, of the stand-ins' share in a collection, and of each use."""
        stretches = self._count_code(start() + _CALIBRATE, _ROOMY)
        if len(stretches) < 2 + 2 * KINDS:
            raise UserError(f"valgrind sees no calls to fsync in {self.program}, so cannot count")
        pairs = zip(stretches[2::2][:KINDS], stretches[3::2], strict=False)
        beside = self._count_code(start() + _COLLECT, 170 * KB + self.standin_bytes)[1]
        collection = beside - self._count_code(_COLLECT, 170 * KB)[1]
        return stretches[1], collection, [max(0, ours - native) / REPEATS for ours, native in pairs]

    def _count_code(self, code: str, heap: int) -> list[int]:
        with self.folder(code, [], b"") as drive:
            self._execute(drive, heap, counted=True)
            return _stretches(drive)

    @contextmanager
    def folder(self, setup: str, script: Script, save: bytes) -> Iterator[Path]:
        """A freshly installed drive, with all that the driver reads in the folder above it."""
        tables = [item for item in script if isinstance(item, Table)]
        # MicroPython's bytecode differs from the board's by its first byte.
        files = {
            f"drive/{path}": b"M" + content[1:] if path.endswith(".mpy") else content
            for path, content in self.tree.items()
        }
        files |= {f"vm/{path}": content for path, content in _inside_tree().items()}
        files[f"drive/{SAVE_FILE}"] = save or bytes(SAVE_SIZE)
        files["start.py"] = setup.encode()
        files["script"] = b"".join(map(_encode, script))
        files["tables"] = "".join(
            json.dumps([t.game, t.deal, t.strict, list(t.moves)]) + "\n" for t in tables
        ).encode()
        with tempfile.TemporaryDirectory(prefix="patience-vm-") as name:
            write_tree(files, Path(name))
            yield Path(name, "drive")

    def _play(
        self, setup: str, script: Script, save: bytes, heap: int, counted: bool = False
    ) -> Run:
        with self.folder(setup + "driver.run()\n", script, save) as drive:
            output = self._execute(drive, heap, counted)
            if "@done" not in output:
                raise VmFailure(f"code.py ended early on {self.program}:\n{output}")
            numbers = array("i", (drive.parent / "log").read_bytes())
            # The stretches alternate between the driver and the game.
            stretches = _stretches(drive)[1::2] if counted else []
            saved = (drive / SAVE_FILE).read_bytes()
        owners = [-1] + [n for n, item in enumerate(script) for _ in _encode(item)]
        turns = []
        size = log.FIELDS + KINDS
        for number in range(len(numbers) // size):
            row = numbers[number * size : (number + 1) * size]
            turns.append(
                Turn(
                    item=owners[row[log.ITEM]],
                    move_count=row[log.MOVE_COUNT],
                    pixels=row[log.PIXELS],
                    frames=row[log.FRAMES],
                    drawing_us=row[log.DRAWING_US],
                    heap=row[log.HEAP_BEFORE],
                    allocated=row[log.HEAP_AFTER] - row[log.HEAP_BEFORE],
                    instructions=self._net(stretches[number], row) if counted else 0,
                )
            )
        table = re.search(r"@table (\w+) (\d+) (\d+)", output)
        return Run(turns, table and (table[1], int(table[2]), int(table[3])), saved, output)

    def _net(self, instructions: int, row: Sequence[int]) -> int:
        mark, collection, costs = self.standin_costs
        # A collection that the VM starts by itself shows only in what it frees.
        collections = row[log.COLLECTIONS] or row[log.HEAP_BEFORE] - row[log.HEAP_AFTER] > 4 * KB
        uses = sum(map(operator.mul, row[log.FIELDS :], costs))
        return round(instructions - mark - collections * collection - uses)

    def _execute(self, drive: Path, heap: int, counted: bool = False) -> str:
        command = [self.program, "-X", f"heapsize={heap}", "../start.py"]
        if counted:
            files = ("--callgrind-out-file=../callgrind", "--log-file=../valgrind")
            command[:0] = [shutil.which("valgrind") or "valgrind", *_CALLGRIND, *files]
        result = _run(command, drive)
        if result.returncode or "Traceback" in result.stdout:
            raise VmFailure(f"the game failed on {self.program}:\n{result.stdout.strip()}")
        return result.stdout

    def _free(self, heap: int) -> int:
        code = "import gc; gc.collect(); print(gc.mem_free())"
        answer = _run([self.program, "-X", f"heapsize={heap}", "-c", code], None).stdout
        if not answer.strip().isdigit():
            raise UserError(f"{self.program} is no MicroPython or CircuitPython with -X heapsize")
        return int(answer)


def start(
    board: str = "pybadge",
    strict: bool = False,
    animate: bool = False,
    weigh: bool = False,
    priced: bool = False,
) -> str:
    """The lines that make a VM into a board."""
    return (
        f"import sys\nsys.path[:0] = ['../vm']\nfrom {_INSIDE} import driver\n"
        f"driver.power_on({board!r}, {strict}, {animate}, {weigh}, {priced})\n"
    )


def _run(command: list[str], folder: Path | None) -> subprocess.CompletedProcess[str]:
    try:
        # A fixed environment keeps the addresses, and so the counts, the same from run to run.
        result = subprocess.run(
            command,
            cwd=folder,
            env={key: os.environ[key] for key in ("LD_LIBRARY_PATH",) if key in os.environ},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise UserError(f"{command[0]} did not finish within an hour") from None
    if result.returncode in (-9, -15):  # or it would pass for a heap that is too small
        raise UserError(f"{command[0]} was killed")
    return result


def _encode(item: str | Table) -> bytes:
    if isinstance(item, Table):
        return bytes([log.OPEN])
    if item.startswith("wait:"):
        return bytes([log.PAUSE]) * -(-int(item[5:]) // 100)
    return bytes([_ITEMS[item]])


def _stretches(drive: Path) -> list[int]:
    """The instructions from the VM's start to the first mark, and from each mark to the next."""
    with open(drive.parent / "callgrind", "rb") as file:
        return [int(line.split()[1]) for line in file if line.startswith(b"totals:")]


@cache
def _inside_tree() -> Tree:
    tools = Path(firmware.__file__).parents[2]
    files = [*Path(firmware.__file__).parent.rglob("*.py"), *Path(log.__file__).parent.glob("*.py")]
    sources = {file.relative_to(tools).as_posix(): file.read_bytes() for file in sorted(files)}
    sources |= {"patience_tools/__init__.py": b"", "patience_tools/smallvm/__init__.py": b""}
    # The boards have this module, and MicroPython does not.
    return shrink(sources | {"__future__.py": b"annotations = None"})
