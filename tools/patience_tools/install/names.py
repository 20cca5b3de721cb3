"""Numbers the names that no other module can use, since a board keeps each distinct name for good.

These are a module's private names, and its parameters that no call passes by keyword.
"""

import ast
import re

from patience_tools.install.constants import PUBLIC

_PRIVATE = re.compile(r"\b_[A-Za-z]\w*")


def number_names(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Across these modules, keyed by dotted name."""
    nodes = {name: list(ast.walk(ast.parse(source))) for name, source in sources.items()}
    everywhere = [node for module in nodes.values() for node in module]
    classes = [node for node in everywhere if isinstance(node, ast.ClassDef)]
    bases = {ast.unparse(base).split(".")[-1] for each in classes for base in each.bases}
    # A subclass in another module shares the private names of its base.
    taken = {
        n for each in classes if each.name in bases for n in _PRIVATE.findall(ast.unparse(each))
    }
    taken |= {node.arg for node in everywhere if isinstance(node, ast.keyword)}
    result = {}
    for module, source in sources.items():
        parameters = {node.arg for node in nodes[module] if isinstance(node, ast.arg)}
        names = set(_PRIVATE.findall(source.decode()))
        if not PUBLIC.fullmatch(module):
            names |= parameters - _shared(nodes[module]) - {"self"}
        # A name in a string is text.
        names -= set(re.findall(r"\w+", " ".join(_strings(nodes[module]))))
        numbers = {name: f"_{n}" for n, name in enumerate(sorted(names - taken))}
        result[module] = _renamed(source, numbers)
    return result


def _renamed(source: bytes, names: dict[str, str]) -> bytes:
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), source.decode()).encode()


def _shared(nodes: list[ast.AST]) -> set[str]:
    """The words that name something other than a variable."""
    words: set[str] = set()
    for node in nodes:
        match node:
            case ast.Attribute(attr=name) | ast.FunctionDef(name) | ast.alias(name):
                words.update(name.split("."))
            case ast.ImportFrom(str(module)):
                words.update(module.split("."))
            case ast.Module(body) | ast.ClassDef(body=body):
                assignments = [s for s in body if isinstance(s, ast.Assign | ast.AnnAssign)]
                words.update(re.findall(r"\w+", " ".join(map(ast.unparse, assignments))))
    return words


def _strings(nodes: list[ast.AST]) -> list[str]:
    unused = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [node for node in nodes if isinstance(node, ast.Constant) and node not in unused]
    return [repr(node.value) for node in constants if isinstance(node.value, str | bytes)]
