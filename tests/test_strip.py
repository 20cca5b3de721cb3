"""What the installer does to a module keeps its meaning."""

import pytest

from patience_tools.install.tree import is_ours, shrink


def shrunk(source, **others):
    files = {f"lib/patience/{name}.py": text.encode() for name, text in others.items()}
    tree = shrink(files | {"code.py": source.encode()})
    texts = {path: content.decode().partition("\n")[2] for path, content in tree.items()}
    return texts["code.py"] if not others else texts


def test_what_serves_only_readers_and_type_checkers_goes():
    source = '''
"""Doc."""
from __future__ import annotations
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
try:
    from typing import Optional
    from fontio import FontProtocol
except ImportError:
    pass
class Thing:
    """Doc."""
    size: int
def grow(amount: int = 1) -> Any:  # comment
    assert amount
    total: int = amount
    return total
'''
    assert shrunk(source) == "class Thing:\n    pass\n\ndef grow(a=1):\n    b = a\n    return b\n"


def test_constants_cross_modules_and_stay_only_where_they_may_be_read():
    tree = shrunk(
        "from patience.sizes import WIDE as W, LOW, f\nfrom patience.buttons import A\n"
        "print(W + 1, LOW ** 2, A, f().SEEN)",
        sizes="_N, LOW = 4, -2\nWIDE = _N << 2\nSEEN = 1\nNAME = 'x'\ndef f(): return WIDE",
        buttons="B, A = range(2)\n_OWN = 9",
    )
    assert tree == {
        "code.py": "from patience.sizes import f\nprint(17, (-2) ** 2, 1, f().SEEN)\n",
        "lib/patience/sizes.py": "SEEN = 1\nNAME = 'x'\n\ndef f():\n    return 16\n",
        "lib/patience/buttons.py": "B = 0\nA = 1\n",
    }


def test_f_strings_are_written_the_same_by_every_python():
    source = """print(f"{d['k']!r:>{n}} {{x}} {'a' + "'"}")""".replace('''"'"''', "q")
    assert shrunk(source) == "print('{!r:>{}} {{x}} {}'.format(d['k'], n, 'a' + q))\n"


@pytest.mark.parametrize(
    "source",
    [
        "N = 1\ndef f():\n global N\n N += 1\nf()\nresult = N",
        "N = 1\ndef f(N): return N\nresult = f(5), N",
        "ON = True\nresult = ON is True",
        "def f(first, second=2): return first - second\nresult = f(1, second=5)",
        "a = 7\ndef f(value): return [a + value for _ in 'x']\nresult = f(1)",
        "def rank(c): return c\ndef f(n): return [rank for rank in (1,)], rank(n)\nresult = f(3)",
        "def f(count):\n def up():\n  nonlocal count\n  count += 1\n up()\n return count\n"
        "result = f(1)",
        "def f(text):\n import math as a\n try: int(text)\n"
        " except ValueError as error: return a.pi, str(error)\nresult = f('x')",
        "class C:\n size = 3\n def f(self, size=size): return size\nresult = C().f()",
        "def f(items): return sorted(items, key=lambda item, k=items: -item * len(k))\n"
        "result = f([1, 2])",
    ],
)
def test_the_result_is_the_same(source):
    before, after = {}, {}
    exec(source, before)
    exec(shrunk(source), after)
    assert after["result"] == before["result"]


def test_an_edited_file_is_no_longer_ours():
    written = shrink({"code.py": b"x = 1"})["code.py"]
    assert is_ours(written)
    assert not is_ours(written + b"y = 2\n")
