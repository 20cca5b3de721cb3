"""Runs an installed tree on a small VM, and reads back what each item of a script cost."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from patience.games import entry
from patience_tools import firmware
from patience_tools.errors import UserError
from patience_tools.firmware.boardspecs import BUTTONS
from patience_tools.install.bytecode import for_micropython
from patience_tools.install.plan import SAVE_FILE, SAVE_SIZE
from patience_tools.install.tree import Tree, class_named, shrink, write_tree
from patience_tools.smallvm import inside

KB = 1024
AMPLE_KB = 1024
COLLECT = "COLLECT"
_STANDIN_ROOM = 160 * KB  # more than the stand-ins keep
_CALLGRIND = ("--tool=callgrind", "--dump-before=fsync", "--combine-dumps=yes", "--dump-line=no")
_TIMEOUT_SECONDS = 3600
_FIRST_TABLE_OF_NAMES = 20
_NAME_HASH_AND_LENGTH = 3


class VmFailure(UserError):
    """The game did not get to the end of its script. The text has the VM's output."""


@dataclass(frozen=True)
class Table:
    """As an item of a script, goes straight to this game."""

    game: str
    deal: int
    variant: str
    moves: Sequence[int]


# An item is a button's name, a menu's label to move to, "wait:MS", COLLECT or a Table. The next
# comes when the game is idle; after "BUTTON:N", it comes within N more steps.
Script = Sequence[str | Table]


@dataclass
class Turn:
    """Power-on, or an item of the script. A figure that the run did not measure is 0."""

    screen: str  # the class of the one on top, at its end
    table: tuple[str, int, int] | None  # the game in play, its deal and its status
    move_count: int
    pixels: int
    heap: int  # bytes in use
    allocated: int  # negative if garbage was collected
    scenes: list[str]  # that it entered
    free: list[tuple[str, int]]  # a scene, and the bytes free there after a collection
    instructions: int = 0


@dataclass(frozen=True)
class Run:
    turns: list[Turn]
    save: bytes

    @property
    def table(self) -> tuple[str, int, int] | None:
        return self.turns[-1].table


class Machine:
    def __init__(self, program: str, tree: Tree) -> None:
        found = shutil.which(program)
        if not found:
            raise UserError(
                f"cannot run {program}; install conda-forge's micropython, or name a VM with --vm"
            )
        self.program = os.path.abspath(found)
        self.tree = tree

    def check(
        self, script: Script, board: str = "pybadge", save: bytes = b"", animate: bool = False
    ) -> Run:
        """Play beside the strict stand-ins, and count pixels."""
        return self._play(start(board, True), script, save, 2 * AMPLE_KB * KB, animate)

    def squeeze(
        self, script: Script, heap_kb: int, save: bytes = b"", animate: bool = True, more: str = ""
    ) -> Run:
        """Play on a PyBadge in just the room that a bare VM has with this heap."""
        setup = self._confine(heap_kb) + more
        return self._play(setup, script, save, heap_kb * KB + _STANDIN_ROOM, animate)

    def count(self, script: Script, save: bytes = b"", heap_kb: int = 2 * AMPLE_KB) -> Run:
        """Play on a PyBadge under valgrind, with no animation. Only a full heap is collected."""
        setup = start() + "driver.stop_collecting()\n"
        return self._play(setup, script, save, heap_kb * KB, False, counted=True)

    def survey(self, script: Script, heap_kb: int) -> dict[str, dict[str, int]]:
        """By game and scene, the fewest bytes free in this heap, once every name has been met.

        It plays in a larger heap, so that a scene that does not fit gets a figure too.
        """
        run = self.squeeze(script, AMPLE_KB, more=self._meeting + "driver.surveying = True\n")
        extra = self._free(AMPLE_KB) - self._free(heap_kb)
        least: dict[str, dict[str, int]] = {}
        for turn in run.turns:
            scenes = least.setdefault(turn.table[0], {}) if turn.table else {}
            for scene, free in turn.free:
                scenes[scene] = min(free - extra, scenes.get(scene, free))
        return least

    def evaluate(self, code: str, strict: bool = False, heap: int = 2 * AMPLE_KB * KB) -> str:
        """What some code prints, when it runs in place of code.py."""
        with self.folder(start(strict=strict) + code, [], b"") as drive:
            return self._execute(drive, heap)

    @cached_property
    def names(self) -> int:
        """How many identifiers and short strings the game has. They are never freed."""
        tell = "import micropython\nmicropython.qstr_info()\n"
        before, after = re.findall(r"n_qstr=(\d+)", self.evaluate(tell + self._meeting + tell))
        return int(after) - int(before)

    @property
    def _meeting(self) -> str:
        """The line that meets the names of all the modules that a PyBadge may load."""
        paths = [re.fullmatch(r"lib/(.*?)(/__init__)?\.m?py", path) for path in self.tree]
        names = [path[1].replace("/", ".") for path in paths if path]
        used = [name for name in names if not re.match(r"patience\.boards\.(?!pybadge$)", name)]
        return f"driver.meet_names({' '.join(used)!r})\n"

    @cached_property
    def _name_tables(self) -> int:
        """The bytes that the game's names would take by themselves, but for their letters."""
        pointer = int(self.evaluate("import struct\nprint(struct.calcsize('P'))"))
        places = 0
        while places < self.names:
            places += places + _FIRST_TABLE_OF_NAMES
        return places * (pointer + _NAME_HASH_AND_LENGTH)

    def _confine(self, heap_kb: int) -> str:
        # Each table of names is twice the last, so the stand-ins' could cost the game one.
        setup = start() + f"driver.reserve_names({self._name_tables})\n"
        return setup + f"driver.leave_free({self._free(heap_kb) - self._name_tables})\n"

    @contextmanager
    def folder(self, setup: str, script: Script, save: bytes) -> Iterator[Path]:
        """A freshly installed drive, with all that the driver reads in the folder above it."""
        files = {f"drive/{path}": content for path, content in for_micropython(self.tree).items()}
        files |= {f"vm/{path}": content for path, content in _inside_tree().items()}
        files[f"drive/{SAVE_FILE}"] = save or bytes(SAVE_SIZE)
        files["start.py"] = setup.encode()
        files["script"] = "".join(line + "\n" for item in script for line in _encode(item)).encode()
        with tempfile.TemporaryDirectory(prefix="patience-vm-") as name:
            write_tree(files, Path(name))
            yield Path(name, "drive")

    def _play(
        self, setup: str, script: Script, save: bytes, heap: int, fly: bool, counted: bool = False
    ) -> Run:
        with self.folder(setup + f"driver.run({fly})\n", script, save) as drive:
            turns = list(_turns(self._execute(drive, heap, counted)))
            if counted:
                # The stretches between marks alternate between the driver and the game.
                totals = re.findall(rb"\ntotals: (\d+)", (drive.parent / "callgrind").read_bytes())
                if len(totals) < 2 * len(turns):
                    raise UserError(f"valgrind sees no calls to fsync in {self.program}")
                for turn, total in zip(turns, totals[1::2], strict=False):
                    turn.instructions = int(total)
            return Run(turns, (drive / SAVE_FILE).read_bytes())

    def _execute(self, drive: Path, heap: int, counted: bool = False) -> str:
        command = [self.program, "-X", f"heapsize={heap}", "../start.py"]
        if counted:
            files = ("--callgrind-out-file=../callgrind", "--log-file=../valgrind")
            command[:0] = [shutil.which("valgrind") or "valgrind", *_CALLGRIND, *files]
        result = _run(command, drive)
        if result.returncode:
            said = re.sub(r"(?m)^@.*\n", "", result.stdout).strip()
            turn = result.stdout.count("@turn")
            raise VmFailure(f"the game failed on {self.program}, in turn {turn}:\n{said}")
        return result.stdout

    def _free(self, heap_kb: int) -> int:
        code = "import gc; gc.collect(); print(gc.mem_free())"
        answer = _run([self.program, "-X", f"heapsize={heap_kb * KB}", "-c", code], None).stdout
        if not answer.strip().isdigit():
            raise UserError(f"{self.program} is no MicroPython or CircuitPython with -X heapsize")
        return int(answer)


def start(board: str = "pybadge", strict: bool = False) -> str:
    """The lines that make a VM into a board."""
    return (
        f"import sys\nsys.path[:0] = ['../vm']\nfrom {inside.__name__} import driver\n"
        f"driver.power_on({board!r}, {strict})\n"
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


def _encode(item: str | Table) -> list[str]:
    """The driver's lines: a kind, its value and the steps to allow, then any cards and moves."""
    if isinstance(item, Table):
        cards = bytes(entry(item.game).rules().deal_cards(item.deal)).hex()
        head = json.dumps(("table", (item.game, item.deal, item.variant), 0))
        return [head, cards, *map(str, item.moves), ""]
    name, _, number = item.partition(":")
    if name in BUTTONS:
        return [json.dumps(("press", name, int(number or 0)))]
    if name == "wait":
        return [json.dumps(("wait", int(number), 0))]
    return [json.dumps(("collect" if item == COLLECT else "label", item, 0))]


def _turns(output: str) -> Iterator[Turn]:
    scene, scenes, free = "", [], []
    for kind, text in re.findall(r"(?m)^@(\w+) (.*)", output):
        if kind == "scene":
            scene = text.rpartition(".")[2]
            scenes.append(scene)
        elif kind == "free" and scene:
            free.append((scene, int(text)))
        elif kind == "turn":
            screen, table, moves, pixels, heap, allocated = json.loads(text)
            table = table and tuple(table)
            yield Turn(class_named(screen), table, moves, pixels, heap, allocated, scenes, free)
            scenes, free = [], []


@cache
def _inside_tree() -> Tree:
    tools = Path(firmware.__file__).parents[2]
    files = [file for part in (firmware, inside) for file in Path(part.__path__[0]).rglob("*.py")]
    sources = {file.relative_to(tools).as_posix(): file.read_bytes() for file in sorted(files)}
    sources |= {"patience_tools/__init__.py": b"", "patience_tools/smallvm/__init__.py": b""}
    # The boards have this module, and MicroPython does not.
    return shrink(sources | {"__future__.py": b"annotations = None"})
