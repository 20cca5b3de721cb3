"""Replaces named integer constants by their values, since a name costs a board heap and time."""

import ast
import operator
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

_CONSTANT_NAME = re.compile(r"_?[A-Z][A-Z0-9_]*")
_OPERATORS: dict[type, Callable[..., int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
}


def inline_constants(modules: dict[str, ast.Module], public: Callable[[str], bool]) -> None:
    """Inline across `modules`, which are keyed by dotted name and changed in place.

    A definition stays if it may be read as an attribute, or is a public name of a `public` module.
    """
    nodes = [node for module in modules.values() for node in ast.walk(module)]
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    assigned = {node.attr for node in attributes if not isinstance(node.ctx, ast.Load)}
    looked_up = {node.attr for node in attributes} | set(_getattr_names(nodes))

    candidates = {name: _bound_once(module) - assigned for name, module in modules.items()}
    known: dict[str, dict[str, int]] = {name: {} for name in modules}
    learning = True
    while learning:  # again, because a constant may build on one from a later module
        learning = False
        for name, module in modules.items():
            for constant, value in _definitions(module, known[name], known):
                if constant in candidates[name] and constant not in known[name]:
                    known[name][constant] = value
                    learning = True

    still_imported = {
        alias.name
        for name, module in modules.items()
        for node in ast.walk(module)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if (alias.asname or alias.name) not in known[name]
    }
    for name, module in modules.items():
        keep = looked_up | still_imported
        if public(name):
            keep |= {
                target
                for statement in module.body
                for target, _ in _assignments(statement)
                if not target.startswith("_")
            }
        _Inliner(known[name], keep).visit(module)


def bound_names(node: ast.AST) -> Iterator[str]:
    """Every name that is given a value anywhere under the node, once for each time."""
    for child in ast.walk(node):
        if isinstance(child, ast.Name) and not isinstance(child.ctx, ast.Load):
            yield child.id
        elif isinstance(child, ast.arg):
            yield child.arg
        elif isinstance(child, ast.alias):
            yield child.asname or child.name.split(".")[0]
        elif isinstance(child, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler) and child.name:
            yield child.name


def _bound_once(module: ast.Module) -> set[str]:
    counts = Counter(bound_names(module))
    return {name for name in counts if counts[name] == 1 and _CONSTANT_NAME.fullmatch(name)}


def _getattr_names(nodes: list[ast.AST]) -> Iterator[object]:
    for node in nodes:
        match node:
            case ast.Call(ast.Name("getattr" | "hasattr"), [_, ast.Constant(name), *_]):
                yield name


def _assignments(statement: ast.stmt) -> list[tuple[str, ast.expr]]:
    """The pairs in `A = 1`, `A, B = 1, 2` or `A, B = range(2)`."""
    values: list[ast.expr]
    match statement:
        case ast.Assign([ast.Name(name)], value):
            return [(name, value)]
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            pass
        case ast.Assign([ast.Tuple(targets)], ast.Call(ast.Name("range"), [ast.Constant(int(n))])):
            values = [ast.Constant(number) for number in range(n)]
        case _:
            return []
    names = [target.id for target in targets if isinstance(target, ast.Name)]
    return list(zip(names, values, strict=True)) if len(names) == len(values) else []


def _definitions(
    module: ast.Module, own: dict[str, int], known: dict[str, dict[str, int]]
) -> Iterator[tuple[str, int]]:
    for node in ast.walk(module):
        if isinstance(node, ast.ImportFrom) and not node.level:
            theirs = known.get(node.module or "", {})
            for alias in node.names:
                if alias.name in theirs:
                    yield alias.asname or alias.name, theirs[alias.name]
    for statement in module.body:
        for name, expression in _assignments(statement):
            value = _evaluate(expression, own)
            if value is not None:
                yield name, value


def _evaluate(node: ast.expr, constants: dict[str, int]) -> int | None:
    match node:
        case ast.Constant(value):
            return value if type(value) is int else None
        case ast.Name(name):
            return constants.get(name)
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            operands = [_evaluate(left, constants), _evaluate(right, constants)]
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            operands = [_evaluate(operand, constants)]
        case _:
            return None
    try:
        return None if None in operands else _OPERATORS[type(op)](*operands)
    except (ZeroDivisionError, ValueError):
        return None


def _literal(value: int) -> ast.expr:
    # As an operator, a minus sign gets the brackets it needs when it is written out.
    return ast.Constant(value) if value >= 0 else ast.UnaryOp(ast.USub(), ast.Constant(-value))


class _Inliner(ast.NodeTransformer):
    def __init__(self, constants: dict[str, int], keep: set[object]) -> None:
        self._constants = constants
        self._keep = keep

    def _fold(self, node: ast.expr) -> Any:
        value = _evaluate(node, self._constants)
        return self.generic_visit(node) if value is None else _literal(value)

    def visit_Name(self, node: ast.Name) -> Any:
        return self._fold(node) if isinstance(node.ctx, ast.Load) else node

    visit_BinOp = visit_UnaryOp = _fold

    def visit_Assign(self, node: ast.Assign) -> Any:
        names = [name for name, _ in _assignments(node)]
        if names and all(name in self._constants for name in names):
            return self._kept(names)
        return self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> Any:
        names = [alias.asname or alias.name for alias in node.names]
        node.names = [a for a in node.names if (a.asname or a.name) not in self._constants]
        kept = self._kept([name for name in names if name in self._constants])
        return [node, *kept] if node.names else kept

    def _kept(self, names: list[str]) -> list[ast.stmt]:
        return [
            ast.Assign([ast.Name(name, ast.Store())], _literal(self._constants[name]))
            for name in names
            if name in self._keep
        ]
