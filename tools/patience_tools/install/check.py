"""Finds device code that compiles, and runs on a PC, but needs what a supported firmware lacks."""

import ast
import re
from collections.abc import Iterator
from itertools import product

from patience.boards import BOARDS
from patience_tools.install import firmware
from patience_tools.install.constants import bound_names
from patience_tools.install.strip import strip
from patience_tools.install.tree import Tree, module_name

Finding = tuple[str, ast.AST, str]  # a module, a place in it, and what is wrong
_Use = tuple[ast.AST, str, str]  # where, a module, and a name in it or ""
_CATCH = re.compile(r"except .*\b(ImportError|Exception)\b")


def check(sources: Tree) -> list[str]:
    """One line for each fault, with its file and line. Typing-only code is left out."""
    paths = {module_name(path): path for path in sources if path.endswith(".py")}
    modules = {name: ast.parse(strip(sources[path])) for name, path in paths.items()}
    found = [*_missing_builtins(modules), *_missing_imports(modules)]
    faults = {(paths[name], getattr(node, "lineno", 0), text) for name, node, text in found}
    return [f"{path}:{line}: {text}" for path, line, text in sorted(faults)]


def _missing_builtins(modules: dict[str, ast.Module]) -> Iterator[Finding]:
    for name, module in modules.items():
        known = firmware.BUILTINS.union(bound_names(ast.walk(module)))
        for node in ast.walk(module):
            if isinstance(node, ast.Name) and node.id not in known:
                yield name, node, f"no builtin {node.id}"


def _missing_imports(modules: dict[str, ast.Module]) -> Iterator[Finding]:
    own = {name: set(bound_names(ast.walk(module))) for name, module in modules.items()}
    for package, _, child in (name.rpartition(".") for name in modules):
        own.get(package, set()).add(child)
    uses = {name: list(_uses(module)) for name, module in modules.items()}
    reached = {board: _reached(f"patience.boards.{board}", uses) for board in BOARDS}
    offered = {board: firmware.modules_of(board) | own for board in BOARDS}
    for name in modules:
        # A module of boards/ runs only where a board's own module imports it.
        boards = [b for b in BOARDS if name.startswith("patience.boards.") and name in reached[b]]
        for board, (node, source, member) in product(boards or BOARDS, uses[name]):
            if source not in offered[board]:
                if not isinstance(node, ast.Attribute):
                    yield name, node, f"no module {source} on {board}"
            elif member not in ("", "*") and member not in offered[board][source]:
                yield name, node, f"no {source}.{member} on {board}"


def _uses(module: ast.Module) -> Iterator[_Use]:
    """What it takes from other modules, but for imports of others' whose failure it catches."""
    guarded: set[ast.AST] = set()
    aliases: dict[str, str] = {}
    for node in ast.walk(module):
        match node:
            case ast.Try(body, handlers) if any(_CATCH.match(ast.unparse(h)) for h in handlers):
                guarded.update(line for line in body if "patience" not in ast.unparse(line))
            case ast.Import(names):
                aliases |= {alias.asname or alias.name: alias.name for alias in names}
                yield from ((node, alias.name, "") for alias in names if node not in guarded)
            case ast.ImportFrom(source, names, level) if node not in guarded:
                yield from ((node, "." * level + (source or ""), alias.name) for alias in names)
    for node in ast.walk(module):
        match node:
            case ast.Attribute(ast.Name(name), attribute) if name in aliases:
                yield node, aliases[name], attribute


def _reached(start: str, uses: dict[str, list[_Use]]) -> list[str]:
    reached = [start]
    for current in reached:
        for _, source, member in uses.get(current, []):
            reached += {source, f"{source}.{member}"}.difference(reached)
    return reached
