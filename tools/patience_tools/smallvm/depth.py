"""Finds the deepest call that the game makes, since a board's Python stack is tiny.

No small VM can be asked for its depth, so this plays a script on CPython, beside the same
stand-ins, and counts the frames that belong to the game.
"""

import ast
import subprocess
import sys

from patience_tools.smallvm.machine import Machine, Script, VmFailure, start

_LAZY_ANNOTATIONS = ast.parse("from __future__ import annotations").body[0]
_WATCH = """
import __future__, atexit, binascii, struct, array, gc
chain = []
deepest = []
def enter(frame, *_):
    global deepest
    name = frame.f_code.co_filename
    if name == "<string>" or "/drive/lib/" in name:
        chain.append(frame.f_code)
        if len(chain) > len(deepest):
            deepest = chain[:]
        frame.f_trace_lines = False
        return leave
def leave(frame, event, _):
    if event == "return":
        chain.pop()
@atexit.register
def tell():
    for code in deepest:
        print("@call", code.co_filename.split("/drive/")[-1], code.co_qualname)
{start}
sys.settrace(enter)
driver.run()
"""


def deepest_call(machine: Machine, script: Script, save: bytes = b"") -> list[str]:
    """The longest chain of calls, outermost first, in a tree of readable files.

    An import counts, and a comprehension too.
    """
    watch = _WATCH.format(start=start(animate=True))
    with machine.folder(watch, script, save) as drive:
        for path in drive.glob("lib/**/*.py"):
            module = _FrameComprehensions().visit(ast.parse(path.read_bytes()))
            module.body.insert(bool(ast.get_docstring(module)), _LAZY_ANNOTATIONS)
            path.write_text(ast.unparse(module), encoding="utf-8")
        command = [sys.executable, "-I", "-S", "-B", "../start.py"]
        result = subprocess.run(command, cwd=drive, capture_output=True, text=True)
    if result.returncode:
        raise VmFailure(f"the game failed on CPython:\n{result.stdout}{result.stderr}")
    return [line[6:] for line in result.stdout.splitlines() if line.startswith("@call")]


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
