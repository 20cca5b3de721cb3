"""Finds the deepest call that the game makes, since a board's Python stack is tiny.

No small VM can be asked for its depth, so this plays a script on CPython, beside the same
stand-ins, and counts the frames that belong to the game.
"""

import ast
import subprocess
import sys
from functools import cache

from patience_tools.install.tree import Tree, shrink, source_tree
from patience_tools.smallvm.machine import Machine, Script, VmFailure, start

_DEEPEST = """
import atexit
chain = ["code.py", "main.run"]  # whose loop the driver turns
deepest = []
def enter(frame, *_):
    global deepest
    if path := frame.f_code.co_filename.partition("/drive/lib/")[2]:
        chain.append(path + " " + frame.f_code.co_qualname)
        if len(chain) > len(deepest):
            deepest = chain[:]
        frame.f_trace_lines = False
        return leave
def leave(frame, event, _):
    if event == "return":
        chain.pop()
atexit.register(lambda: [print("@call", call) for call in deepest])
sys.settrace(enter)
"""
# The driver hides the standard library.
_BEFORE = "import __future__, array, binascii, gc, struct, time\ngc.mem_alloc = int\n"


def deepest_call(machine: Machine, script: Script, save: bytes = b"") -> list[str]:
    """The longest chain of calls, outermost first. An import counts, and a comprehension too."""
    lines = on_cpython(machine, _DEEPEST, script, save).splitlines()
    return [line[6:] for line in lines if line.startswith("@call")]


def on_cpython(machine: Machine, watch: str, script: Script, save: bytes = b"") -> str:
    """All that is printed while the game's source plays, after the code in `watch` has run."""
    setup = _BEFORE + start() + watch + "driver.run(True)\n"
    with Machine(machine.program, _sources()).folder(setup, script, save) as drive:
        command = [sys.executable, "-I", "-S", "../start.py"]
        result = subprocess.run(command, cwd=drive, capture_output=True, text=True)
    if result.returncode:
        raise VmFailure(f"the game failed on CPython:\n{result.stderr}")
    return result.stdout


@cache
def _sources() -> Tree:
    tree = shrink(source_tree())
    for path in tree:
        if path.endswith(".py"):
            tree[path] = ast.unparse(_FrameComprehensions().visit(ast.parse(tree[path]))).encode()
    return tree


class _FrameComprehensions(ast.NodeTransformer):
    """A comprehension is a call on the boards, but not in Python 3.12. A generator is in both."""

    def _via_generator(
        self, kind: str, element: ast.expr, loops: list[ast.comprehension]
    ) -> ast.AST:
        generator = self.generic_visit(ast.GeneratorExp(element, loops))
        return ast.parse(f"{kind}({ast.unparse(generator)})", mode="eval").body

    def visit_ListComp(self, node: ast.ListComp) -> ast.AST:
        return self._via_generator("[].__class__", node.elt, node.generators)

    def visit_SetComp(self, node: ast.SetComp) -> ast.AST:
        return self._via_generator("{0}.__class__", node.elt, node.generators)

    def visit_DictComp(self, node: ast.DictComp) -> ast.AST:
        pair = ast.Tuple([node.key, node.value], ast.Load())
        return self._via_generator("{}.__class__", pair, node.generators)
