"""Finds syntax, methods and arguments of CPython's that the firmware's Python lacks.

It knows a value's type only from a literal, a constructor or an annotation in plain sight.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator

from patience_tools.install import firmware

Finding = tuple[ast.AST, str]
_Kinds = dict[str, set[str | None]]  # all the types that a name is given; None if one is unknown

_CONSTRUCTORS = ("bytearray", "bytes", "str", "tuple", "list", "int")
_GENERIC = ("list", "dict", "set", "tuple", "type", "frozenset")


def language_gaps(modules: dict[str, ast.Module]) -> dict[str, Iterator[Finding]]:
    nodes = [node for module in modules.values() for node in ast.walk(module)]
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    attributes = {key: kinds for key, kinds in _kinds(nodes).items() if key.startswith(".")}
    return {name: _gaps(module, attributes, defined) for name, module in modules.items()}


def _gaps(module: ast.Module, attributes: _Kinds, defined: set[str]) -> Iterator[Finding]:
    statements = [
        inner
        for statement in module.body
        for inner in (statement.body if isinstance(statement, ast.ClassDef) else [statement])
    ]
    top = [node for s in statements if not isinstance(s, ast.FunctionDef) for node in ast.walk(s)]
    for statement in statements:
        nodes = list(ast.walk(statement))
        local = _kinds(nodes) if isinstance(statement, ast.FunctionDef) else {}
        kinds = _kinds(top) | local | attributes
        for node in nodes:
            fault = _syntax(node) or _call(node, defined) or _typed(node, kinds)
            if fault:
                yield node, fault
            if isinstance(statement, ast.FunctionDef) and isinstance(node, ast.Call):
                itself = statement.name if statement in module.body else f"self.{statement.name}"
                if ast.unparse(node.func) == itself:
                    yield node, "no room on the stack for recursion"


def _syntax(node: ast.AST) -> str:
    match node:
        case ast.Match():
            return "no match statement"
        case ast.TryStar():
            return "no except*"
        case ast.FunctionDef(args=arguments) | ast.Lambda(arguments) if arguments.posonlyargs:
            return "no positional-only parameters"
        case ast.List(items, ast.Load()) | ast.Tuple(items, ast.Load()) | ast.Set(items):
            starred = any(isinstance(item, ast.Starred) for item in items)
            return "no * inside a list, tuple or set" if starred else ""
        case ast.Dict(keys) if None in keys:
            return "no ** inside a dict"
        case ast.Subscript(ast.Name(name)) if name in _GENERIC:
            return f"no {name}[...] as a value"
    return ""


def _call(node: ast.AST, defined: set[str]) -> str:
    match node:
        case ast.Call(ast.Name("next"), [_, _]):
            return "no default for next()"
        case ast.Call(ast.Name("isinstance"), [_, ast.BinOp()]):
            return "no | between types"
        case ast.Call(ast.Attribute(attr=name)) if name in firmware.MISSING_METHODS - defined:
            return f"no method {name}"
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), _, [keyword, *_]):
            if name in firmware.NO_KEYWORDS - defined:
                return f"no {keyword.arg}= for {name}()"
    return ""


def _typed(node: ast.AST, kinds: _Kinds) -> str:
    match node:
        case ast.Call(ast.Attribute(value, name), arguments) if _kind(value, kinds) == "bytearray":
            if name in firmware.MISSING_FROM_BYTEARRAY:
                return f"no bytearray.{name}"
            searching = name in ("find", "rfind", "index", "rindex", "count")
            if searching and arguments and _kind(arguments[0], kinds) not in ("bytes", "bytearray"):
                return f"no bytearray.{name} of anything but bytes"
        case ast.Compare(item, [ast.In() | ast.NotIn()], [v]) if _kind(v, kinds) == "bytearray":
            if _kind(item, kinds) not in ("bytes", "bytearray"):
                return "no `in` a bytearray of anything but bytes"
        case ast.Subscript(value, _, ast.Del()) if _kind(value, kinds) == "bytearray":
            return "no del in a bytearray"
        case ast.Subscript(value, ast.Slice(step=ast.expr()), context):
            if not isinstance(context, ast.Load) or _kind(value, kinds) != "list":
                return "no slice with a step, except to read a list"
    return ""


def _key(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute):
        return "." + node.attr
    return node.id if isinstance(node, ast.Name) else ""


def _kinds(nodes: list[ast.AST]) -> _Kinds:
    kinds: _Kinds = defaultdict(set)
    for node in nodes:
        match node:
            case ast.Assign(targets, value):
                for target in filter(_key, targets):
                    kinds[_key(target)].add(_kind(value, kinds))
            case ast.AnnAssign(target, annotation):
                kinds[_key(target)].add(ast.unparse(annotation).partition("[")[0])
            case ast.arg(name, annotation):
                kinds[name].add(ast.unparse(annotation).partition("[")[0] if annotation else None)
    return dict(kinds)


def _kind(node: ast.expr, kinds: _Kinds) -> str | None:
    match node:
        case ast.Constant(value):
            return type(value).__name__
        case ast.List() | ast.ListComp() | ast.Call(ast.Name("sorted")):
            return "list"
        case ast.Call(ast.Name(name)) if name in _CONSTRUCTORS:
            return name
        case ast.Subscript(value, ast.Slice()) | ast.BinOp(value, ast.Add() | ast.Mult()):
            return _kind(value, kinds)
    known = kinds.get(_key(node), set()) - {None, "NoneType"}
    return known.pop() if len(known) == 1 else None
