"""Gives local variables shared short names, since a board keeps every name it ever compiled."""

import ast
import builtins
import itertools
import string
from collections.abc import Iterator

from patience_tools.install.constants import bound_names


def keyword_names(modules: list[ast.Module]) -> set[str]:
    """The names by which any call passes an argument."""
    nodes = (node for module in modules for node in ast.walk(module))
    return {node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg}


def shorten_locals(module: ast.Module, keywords: set[str], keep_parameters: bool) -> None:
    """Rename in place, leaving alone each parameter that is among `keywords`."""
    # Leaving every global's name alone makes it safe to treat a function and the scopes
    # inside it as one, and costs nothing: those names are kept anyway.
    fixed = {"self", *dir(builtins), *_global_names(module)}
    for function in _outer_functions(module.body):
        nodes = [node for statement in function.body for node in ast.walk(statement)]
        if any(isinstance(node, ast.ClassDef) for node in nodes):
            continue
        nodes[:0] = [node for node in ast.walk(function.args) if isinstance(node, ast.arg)]
        kept = set(fixed)
        for node in nodes:
            if isinstance(node, ast.arg) and (keep_parameters or node.arg in keywords):
                kept.add(node.arg)
            elif isinstance(node, ast.alias):
                kept.update(bound_names(node))
        local = [name for name in dict.fromkeys(bound_names(function)) if name not in kept]
        taken = kept | {node.id for node in nodes if isinstance(node, ast.Name)} - set(local)
        _rename(nodes, dict(zip(local, _short_names(taken), strict=False)))


def _rename(nodes: list[ast.AST], short: dict[str, str]) -> None:
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = short.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = short.get(node.arg, node.arg)
        elif isinstance(node, ast.Nonlocal):
            node.names = [short.get(name, name) for name in node.names]
        elif isinstance(node, ast.ExceptHandler | ast.FunctionDef) and node.name:
            node.name = short.get(node.name, node.name)


def _global_names(module: ast.Module) -> Iterator[str]:
    for statement in module.body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield statement.name
        else:
            yield from bound_names(statement)
    for node in ast.walk(module):
        if isinstance(node, ast.Global):
            yield from node.names


def _outer_functions(body: list[ast.stmt]) -> Iterator[ast.FunctionDef]:
    for statement in body:
        if isinstance(statement, ast.FunctionDef):
            yield statement
        elif isinstance(statement, ast.ClassDef):
            yield from _outer_functions(statement.body)


def _short_names(taken: set[str]) -> Iterator[str]:
    numbered = (f"v{number}" for number in itertools.count())
    return (n for n in itertools.chain(string.ascii_lowercase, numbered) if n not in taken)
