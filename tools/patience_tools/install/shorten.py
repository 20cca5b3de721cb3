"""Gives the game's own identifiers short names, which they share wherever they cannot meet.

A board keeps every distinct name for good. Written out, ours would take a quarter of its heap.
"""

import ast
import builtins
import itertools
import keyword
import string
from collections.abc import Iterable, Iterator

_BUILT_IN = (str, bytes, bytearray, memoryview, list, dict, set, tuple, int, StopIteration, OSError)
# The fields of the syntax tree that hold an identifier.
_FIELDS = {
    ast.Name: "id",
    ast.Attribute: "attr",
    ast.arg: "arg",
    ast.keyword: "arg",
    ast.FunctionDef: "name",
    ast.ClassDef: "name",
    ast.ExceptHandler: "name",
    ast.alias: "name",
}


def shorten(
    sources: dict[str, bytes], outside: Iterable[bytes]
) -> tuple[dict[str, bytes], dict[str, str]]:
    """Across these modules, keyed by dotted name. Any name that `outside` code shows stays.

    It returns the subclasses' own names too, by their short ones.
    """
    trees = {name: ast.parse(source) for name, source in sources.items()}
    kept = _fixed(trees) | {name for source in outside for name in _shown(ast.parse(source))}
    classes = (node for tree in trees.values() for node in tree.body)
    heirs = {node.name for node in classes if isinstance(node, ast.ClassDef) and node.bases}
    short = _share_out([heirs, *_namespaces(list(trees.values()))], kept)
    for tree in trees.values():
        for node in ast.walk(tree):
            if (field := _FIELDS.get(type(node))) and getattr(node, field) in short:
                setattr(node, field, short[getattr(node, field)])
            elif isinstance(node, ast.Global | ast.Nonlocal):
                node.names = [short.get(name, name) for name in node.names]
    modules = {name: _text(tree) for name, tree in trees.items()}
    return modules, {short.get(name, name): name for name in heirs}


def _text(tree: ast.Module) -> bytes:
    """`a, b = (c, d)` would make a tuple on the board, and without the brackets it does not."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Tuple):
            if len(node.value.elts) > 1:
                items = (ast.unparse(ast.List([item]))[1:-1] for item in node.value.elts)
                node.value = ast.Name(", ".join(items))
    return ast.unparse(tree).encode()


def _names(tree: ast.AST, *kinds: type) -> set[str]:
    found = (node for node in ast.walk(tree) if isinstance(node, kinds))
    return {getattr(node, _FIELDS[type(node)]) for node in found} - {None}


def _shown(tree: ast.Module) -> set[str]:
    """All but its private names and its functions' variables."""
    names = _names(tree, ast.Attribute, ast.keyword, ast.arg, ast.alias)
    names |= _names(tree, ast.FunctionDef, ast.ClassDef)
    for body in (tree.body, *(node.body for node in tree.body if isinstance(node, ast.ClassDef))):
        for node in body:
            if isinstance(node, ast.Assign | ast.AnnAssign):
                names |= _names(node, ast.Name)
    return {name for name in names | _asked_for(tree) if not name.startswith("_")}


def _asked_for(tree: ast.Module) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("getattr" | "hasattr"), [_, ast.Constant(str(name)), *_]):
                names.add(name)
    return names


def _fixed(trees: dict[str, ast.Module]) -> set[str]:
    """The names that Python, another module or a string may know. Errors', for tracebacks."""
    names = {*dir(builtins), *keyword.kwlist, *(name for kind in _BUILT_IN for name in dir(kind))}
    names |= {part for module in trees for part in module.split(".")}
    for tree in trees.values():
        modules = set()
        for node in ast.walk(tree):
            match node:
                case ast.Import(aliases):
                    modules |= {alias.name for alias in aliases}
                case ast.ImportFrom(str(module), aliases) if not module.startswith("patience"):
                    names |= {alias.name for alias in aliases}
                case ast.alias(name, str(other)):
                    names |= {name, other}
                case ast.ClassDef(name, [ast.Name(base)]) if base.endswith(("Error", "Exception")):
                    names.add(name)
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) in modules:
                names.add(node.attr)
        names |= (
            _asked_for(tree)
            | modules
            | {name for name in _names(tree, *_FIELDS) if name.startswith("__")}
        )
    return names


def _namespaces(trees: list[ast.Module]) -> Iterator[set[str]]:
    """Sets of names that must stay apart: what a function can see, and what an object has."""
    members: dict[str, set[str]] = {}
    bases: dict[str, set[str]] = {}
    for tree in trees:
        classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
        module = _bound(tree.body)
        yield module
        for each in classes:
            own = [node for node in ast.walk(each) if isinstance(node, ast.Attribute)]
            attributes = {node.attr for node in own if ast.unparse(node.value) == "self"}
            members.setdefault(each.name, set()).update(_bound(each.body), attributes)
            bases.setdefault(each.name, set()).update(map(ast.unparse, each.bases))
            yield module | _bound(each.body)
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                yield module | _names(node, ast.Name, ast.arg, ast.FunctionDef, ast.alias)
    for name in members:
        family = [name]
        for kin in family:
            family += bases.get(kin, set())
        yield set().union(*(members.get(kin, set()) for kin in family))


def _bound(body: list[ast.stmt]) -> set[str]:
    names = set()
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        else:
            names |= _names(node, ast.Name, ast.arg, ast.alias)
    return names


def _share_out(namespaces: list[set[str]], kept: set[str]) -> dict[str, str]:
    """Each name gets the first short one that none of its neighbours has."""
    neighbours: dict[str, set[str]] = {}
    for namespace in namespaces:
        for name in namespace - kept:
            neighbours.setdefault(name, set()).update(namespace)
    pairs = map("".join, itertools.product(string.ascii_letters, repeat=2))
    stock = [name for name in (*string.ascii_letters, *pairs) if name not in kept]
    short: dict[str, str] = {}
    for name in sorted(neighbours, key=lambda name: (-len(neighbours[name]), name)):
        taken = set(map(short.get, neighbours[name]))
        short[name] = next(each for each in stock if each not in taken)
    return short
