"""Finds methods and arguments of CPython's that the firmware's Python lacks.

It knows a value's type only from a literal, a constructor or an annotation in plain sight.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator

from patience_tools.install import firmware

Finding = tuple[str, ast.AST, str]  # a module, a place in it, and what is wrong
_Kinds = dict[str, set[str | None]]  # all the types that a name is given; None if unknown

_CONSTRUCTORS = ("bytearray", "bytes", "str", "tuple", "list", "int")
_GENERIC = ("list", "dict", "set", "tuple", "type", "frozenset")


def language_gaps(modules: dict[str, ast.Module]) -> Iterator[Finding]:
    nodes = [node for module in modules.values() for node in ast.walk(module)]
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    attributes = {key: kinds for key, kinds in _kinds(nodes).items() if key.startswith(".")}
    for name, module in modules.items():
        parts = [p for s in module.body for p in (s.body if isinstance(s, ast.ClassDef) else [s])]
        top = _kinds(n for p in parts if not isinstance(p, ast.FunctionDef) for n in ast.walk(p))
        for part in parts:
            kinds, itself = top | attributes, ""
            if isinstance(part, ast.FunctionDef):
                kinds |= _kinds(ast.walk(part)) | attributes
                itself = part.name if part in module.body else f"self.{part.name}"
            for node in ast.walk(part):
                if fault := _untyped(node, defined) or _typed(node, kinds):
                    yield name, node, fault
                if isinstance(node, ast.Call) and ast.unparse(node.func) == itself:
                    yield name, node, "no room on the stack for recursion"


def _untyped(node: ast.AST, defined: set[str]) -> str:
    match node:
        case ast.Subscript(ast.Name(name)) if name in _GENERIC:
            return f"no {name}[...] as a value"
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


def _kinds(nodes: Iterable[ast.AST]) -> _Kinds:
    kinds: _Kinds = defaultdict(set)
    for node in nodes:
        match node:
            case ast.Assign(targets, value):
                for target in filter(_key, targets):
                    kinds[_key(target)].add(_kind(value, kinds))
            case ast.AnnAssign(target, ast.Constant(str(hint))):  # as `strip` has quoted it
                kinds[_key(target)].add(hint.partition("[")[0])
            case ast.arg(name, ast.Constant(str(hint))):
                kinds[name].add(hint.partition("[")[0])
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
