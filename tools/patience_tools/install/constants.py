"""Replaces named integer constants by their values, since a name costs a board heap and time."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from patience_tools.install.strip import Edits, edited

_Values = dict[str, int]
# The owner's programs may use these modules, so their names stay as documented.
PUBLIC = re.compile(r"patience\.(rules|session|buttons)(\..+)?|.+\.rules")


def inline_constants(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Across these modules, keyed by dotted name. A definition stays if it may still be read."""
    nodes = {name: list(ast.walk(ast.parse(source))) for name, source in sources.items()}
    read, written = _other_uses(node for module in nodes.values() for node in module)
    known: dict[str, _Values] = {}

    def constants_of(module: str) -> _Values:
        if module not in known:
            values = known[module] = _Values()  # at once, because imports may go in a circle
            counts = Counter(bound_names(nodes.get(module, [])))
            fixed = {name for name in counts if counts[name] == 1 and name.isupper()} - written
            for node in nodes.get(module, []):
                if isinstance(node, ast.ImportFrom) and not node.level:
                    for alias in node.names:
                        theirs = constants_of(node.module or "") if _bound(alias) in fixed else {}
                        if alias.name in theirs:
                            values[_bound(alias)] = theirs[alias.name]
                elif isinstance(node, (ast.Assign, ast.AnnAssign)) and node.col_offset == 0:
                    if fixed.issuperset(bound_names(ast.walk(node))):
                        values |= _assigned(node, values)
        return known[module]

    # What a module imports, and cannot replace, must stay where it comes from.
    wanted = {
        (node.module, alias.name)
        for module in nodes
        for node in nodes[module]
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if _bound(alias) not in constants_of(module)
    }
    lean = {}
    for module, source in sources.items():
        kept = read | {name for origin, name in wanted if origin == module}
        lean[module] = edited(source, _edits(module, nodes[module], constants_of(module), kept))
    return lean


def bound_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """Every name that these nodes give a value, once for each time."""
    for node in nodes:
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id
        elif isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.alias):
            yield _bound(node)
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.ExceptHandler)) and node.name:
            yield node.name


def _bound(alias: ast.alias) -> str:
    return alias.asname or alias.name.split(".")[0]


def _other_uses(nodes: Iterable[ast.AST]) -> tuple[set[str], set[str]]:
    """The names that may be read, and written, where we do not look."""
    read, written = set(), set()
    for node in nodes:
        match node:
            case ast.Attribute(_, name, ast.Load()):
                read.add(name)
            case ast.Attribute(_, name):
                written.add(name)
            case ast.Call(ast.Name("getattr" | "hasattr"), [_, ast.Constant(str(name)), *_]):
                read.add(name)
    return read, written


def _assigned(statement: ast.stmt, values: _Values) -> _Values:
    """What a statement such as `A, B = range(2)` assigns, if it needs and gives only integers."""
    result: _Values = {}
    try:
        exec(ast.unparse(statement), {"__builtins__": {"range": range}, **values}, result)
    except Exception:
        return {}
    result.pop("__annotations__", None)
    return result if all(type(value) is int for value in result.values()) else {}


def _edits(module: str, nodes: list[ast.AST], values: _Values, read: set[str]) -> Edits:
    edits: Edits = {}
    quoted = {n for node in nodes if isinstance(node, ast.JoinedStr) for n in ast.walk(node)}
    # Python 3.11 cannot say where in an f-string a name lies.
    read = read | {node.id for node in quoted if isinstance(node, ast.Name)}
    for node in nodes:
        if isinstance(node, ast.Name) and node.id in values and node not in quoted:
            edits[node] = str(values[node.id])
        elif isinstance(node, (ast.Assign, ast.AnnAssign, ast.ImportFrom)):
            if names := [name for name in bound_names(ast.walk(node)) if name in values]:
                shown = PUBLIC.fullmatch(module) and not isinstance(node, ast.ImportFrom)
                kept = [name for name in names if name in read or shown and name[0] != "_"]
                statements = [f"{name} = {values[name]}" for name in kept]
                if isinstance(node, ast.ImportFrom):
                    node.names = [alias for alias in node.names if _bound(alias) not in values]
                    statements += [ast.unparse(node)] if node.names else []
                edits[node] = "; ".join(statements) or "pass"
    return edits
