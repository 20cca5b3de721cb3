"""Finds device code that CPython and MicroPython accept, but a supported firmware does not."""

import ast
from collections.abc import Iterator

from patience.boards import BOARDS
from patience_tools.install import firmware
from patience_tools.install.constants import bound_names
from patience_tools.install.language import Finding, language_gaps
from patience_tools.install.tree import Tree, module_name


def check(tree: Tree) -> list[str]:
    """One line for each fault, with its file and line."""
    paths = {module_name(path): path for path in tree if path.endswith(".py")}
    modules = {name: ast.parse(tree[path]) for name, path in paths.items()}
    own = {name: set(bound_names(module)) for name, module in modules.items()}
    for name in modules:
        package, _, child = name.rpartition(".")
        own.get(package, set()).add(child)
    findings = {name: list(found) for name, found in language_gaps(modules).items()}
    for name, module in modules.items():
        findings[name] += _missing_builtins(module)
        for board in _boards_of(name, modules):
            findings[name] += _missing_imports(module, firmware.modules_of(board), own, board)
    faults = {
        (paths[name], getattr(node, "lineno", 0), text)
        for name, found in findings.items()
        for node, text in found
    }
    return [f"{path}:{line}: {text}" for path, line, text in sorted(faults)]


def _boards_of(name: str, modules: dict[str, ast.Module]) -> list[str]:
    """A module of boards/ runs only where a board's own module imports it."""
    if not name.startswith("patience.boards."):
        return list(BOARDS)
    boards = []
    for board in BOARDS:
        reached = [f"patience.boards.{board}"]
        for current in reached:
            if current in modules:
                reached += sorted(set(_imported(modules[current])) - set(reached))
        if name in reached:
            boards.append(board)
    return boards or list(BOARDS)


def _imported(module: ast.Module) -> Iterator[str]:
    for node in ast.walk(module):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _missing_builtins(module: ast.Module) -> Iterator[Finding]:
    known = firmware.BUILTINS | set(bound_names(module))
    for node in ast.walk(module):
        if isinstance(node, ast.Name) and node.id not in known:
            yield node, f"no builtin {node.id}"


def _missing_imports(
    module: ast.Module, built_in: dict[str, set[str]], own: dict[str, set[str]], board: str
) -> Iterator[Finding]:
    guarded = {
        inner
        for node in ast.walk(module)
        if isinstance(node, ast.Try)
        if any(h.type and "ImportError" in ast.unparse(h.type) for h in node.handlers)
        for statement in node.body
        for inner in ast.walk(statement)
    }
    offered = built_in | own
    uses: list[tuple[ast.AST, str, str | None]] = []
    aliases: dict[str, str] = {}
    for node in ast.walk(module):
        if isinstance(node, ast.Import):
            aliases |= {a.asname or a.name: a.name for a in node.names if a.name in built_in}
            uses += [(node, alias.name, None) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            uses += [(node, "." * node.level + (node.module or ""), a.name) for a in node.names]
    uses = [use for use in uses if use[0] not in guarded]
    for node in ast.walk(module):
        match node:
            case ast.Attribute(ast.Name(alias), attribute) if alias in aliases:
                uses.append((node, aliases[alias], attribute))
    for node, source, name in uses:
        if source not in offered:
            yield node, f"no module {source} on {board}"
        elif name and name not in offered[source]:
            yield node, f"no {source}.{name} on {board}"
