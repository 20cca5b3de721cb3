"""What the installer does to a module keeps its meaning and its line numbers."""

import ast
import subprocess

import pytest

from patience_tools.errors import UserError
from patience_tools.install.bytecode import as_bytecode
from patience_tools.install.tree import shrink


def shrunk(source, **others):
    files = {f"lib/patience/{name}.py": text.encode() for name, text in others.items()}
    return shrink(files | {"code.py": source.encode()})


def statements(source):
    return [text for node in ast.parse(source).body if (text := ast.unparse(node)) != "pass"]


def test_what_serves_only_type_checkers_leaves_no_bytecode():
    source = """
from __future__ import annotations
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol
    @decorated
    class Unseen(Protocol):
        SIZE: int
SIZE: int = 4
def grow(amount: Unseen = SIZE) -> list[Unseen]:
    assert amount, "unsaid"
    return amount
"""
    bytecode = as_bytecode(shrunk("", module=source))["lib/patience/module.mpy"]
    assert bytecode.startswith(b"C\6") and b"grow" in bytecode
    for name in (b"future", b"TYPE", b"typing", b"decorated", b"Unseen", b"SIZE", b"unsaid"):
        assert name not in bytecode


def test_constants_cross_modules_and_stay_only_where_they_may_be_read():
    tree = shrunk(
        "from patience.sizes import WIDE as W, LOW, f\nfrom patience.buttons import A\n"
        "print(W + 1, LOW ** 2, A, f().SEEN)",
        sizes="_N, LOW = 4, -2\nWIDE = _N << 2\nSEEN = 1\nNAME = 'x'\ndef f(): return WIDE",
        buttons="B, A = range(2)\n_OWN = 9",
    )
    assert {path: statements(source) for path, source in tree.items()} == {
        "code.py": ["from patience.sizes import f", "print(16 + 1, (-2) ** 2, 1, f().SEEN)"],
        "lib/patience/sizes.py": ["SEEN = 1", "NAME = 'x'", "def f():\n    return 16"],
        "lib/patience/buttons.py": ["B = 0", "A = 1"],
    }


@pytest.mark.parametrize(
    "source",
    [
        "N = 1\ndef f():\n global N\n N += 1\nf()\nresult = N",
        "N = 1\ndef f(N): return N\nresult = f(5), N",
        "ON = True\nresult = ON is True",
        "N = 3\nresult = 'é', f'{N:>{N}}', N.bit_length()",
        "A, NAME = 1, 'x'\nB = len(NAME)\nresult = A, NAME, B",
        "N = 2\r\nM = (\r\n N + 1\r\n)\r\nresult = M",
        "N = 2\nclass C:\n M = N\nresult = C.M",
        "N = 2\nif N > 5:\n M = 1\ntry: result = M\nexcept NameError: result = 0",
        "TYPE_CHECKING = False\nif TYPE_CHECKING:\n result = 1\nelse:\n result = 2",
        "from __future__ import annotations\ndef f(a: Unknown) -> Unknown: return a\nresult = f(1)",
    ],
)
def test_the_result_is_the_same(source):
    before, after = {}, {}
    exec(source, before)
    exec(shrunk(source)["code.py"], after)
    assert after["result"] == before["result"]


@pytest.mark.needs("micropython")
def test_a_traceback_names_the_module_and_the_function(tmp_path):
    source = '''"""Two
lines."""
A, B = (
    1,
    0,
)
def divide() -> tuple[
    int
]:
    return A // B
divide()
'''
    bytecode = as_bytecode(shrunk("", module=source))["lib/patience/module.mpy"]
    (tmp_path / "module.mpy").write_bytes(b"M" + bytecode[1:])
    run = subprocess.run(["micropython", "-c", "import module"], cwd=tmp_path, capture_output=True)
    assert b'"patience.module", line 1, in divide' in run.stdout + run.stderr


@pytest.mark.parametrize(
    "source",
    [
        "async def f(): pass",
        "def f(): await f",
        "def f():\n yield\n async with f: pass",
        "def f():\n yield\n async for a in f: pass",
        "def f(): return [a async for a in f]",
        "@micropython.native\ndef f(): pass",
        "@micropython.viper\ndef f(): pass",
        "@micropython.asm_thumb\ndef f(): pass",
        "match 1:\n case 1: pass",
        "try: pass\nexcept* OSError: pass",
        "a = [*(), 1]",
        "a = {**{}}",
        "def f(a, /): pass",
        "a = f'{1}' f'{2}'",
    ],
)
def test_what_a_board_could_not_run_is_not_compiled(source):
    with pytest.raises(UserError, match="lib/sample.py"):
        as_bytecode({"lib/sample.py": source.encode()})
