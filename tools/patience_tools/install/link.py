"""Joins modules that are always in memory together into one.

On a board each module costs about 400 bytes, and a garbage collection whenever it is loaded.
"""

import ast
import re
from graphlib import TopologicalSorter

# A module that only one other imports, at its top, is joined to that one. For the rest, here is
# each module that others are joined to, and a pattern for those. Names start after "patience.".
_JOINED = {
    r"drawing\.stage": r"drawing\.(layout|sheets|text|footer)",
    r"ui\.shell": r"ui\.scene|ui\.cues|player(\.(progress|settings|booking|play|format))?",
    r"ui\.table": r"ui\.motion|drawing\.view|rules\.controls",
    r"session": r"games|rules\.(cards|piles)",
    r"ui\.note": r"pages\.hints",
    r"storage\.store": r"storage",
    r"player\.reading": r"player\.reader",
    r"tableau\.view": r"tableau\.controls",
    r"ui\.menu": r"drawing\.panel",
    r"pages\.new_game": r"pages\.number",
    r"pages\.statistics": r"pages\.recent",
    r"(games\.\w+)\.view": r"{}\.(view\.\w+|controls)",
    r"(games\.\w+)\.search": r"{}\.words",
    r"(games\.\w+)\.steps": r"{}\.reasons",
    r"(games\.\w+)\.rules": r"{}\.tableau",
    r"(games\.\w+\.coach)\.hints": r"{}\.(words|decide)",
    r"(games\.\w+\.coach)\.proof": r"{}\.(plan|past)",
    r"(games\.\w+\.coach)\.search": r"{}\.(score|table)",
    r"drawing\.banner": r"drawing\.picture",
    r"pages\.settings": r"pages\.drive",
}
# These are imported by a computed name, or by the owner's programs.
_APART = r"patience(\.\w+|\.(boards|scenes|games)\.\w+)?"


def link(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Across these modules, keyed by dotted name. Those joined to another are left out."""
    trees = {name: ast.parse(source) for name, source in sources.items()}
    homes = _homes(trees)
    linked = {}
    for lead in trees.keys() - homes.keys():
        group = {name for name in trees if homes.get(name, name) == lead}
        needs = {name: sorted(_imported(trees[name]) & group) for name in sorted(group)}
        body = [
            node
            for name in TopologicalSorter(needs).static_order()
            for node in _Redirect(homes, group).visit(trees[name]).body
        ]
        _check_names(lead, body)
        if any(not isinstance(node, ast.Expr | ast.Pass) for node in body):  # a folder will do
            linked[lead] = ast.unparse(ast.Module(body, [])).encode()
    return linked


def _homes(trees: dict[str, ast.Module]) -> dict[str, str]:
    """For each module that is joined to another, that other."""
    homes = {
        member: lead
        for leads, members in _JOINED.items()
        for lead in trees
        if (found := re.fullmatch(rf"patience\.{leads}", lead))
        for member in trees
        if re.fullmatch(rf"patience\.({members.format(*found.groups())})", member)
    }
    users: dict[str, set[str | None]] = {name: set() for name in trees}
    for name, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                for used in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names)):
                    at_top = node in tree.body and used == node.module
                    users.get(used or "", set()).add(name if at_top else None)
    for name in sorted(trees.keys() - homes.keys() - set(homes.values())):
        user, *others = {homes.get(user or "", user) for user in users[name]} or {None}
        if user and not others and not re.fullmatch(_APART, name):
            homes = {member: user if lead == name else lead for member, lead in homes.items()}
            homes[name] = user
    return homes


def _imported(tree: ast.Module) -> set[str]:
    return {node.module or "" for node in tree.body if isinstance(node, ast.ImportFrom)}


class _Redirect(ast.NodeTransformer):
    def __init__(self, homes: dict[str, str], group: set[str]) -> None:
        self._homes = homes
        self._group = group

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        if node.module in self._group and len(self._group) > 1:
            return ast.Pass()
        node.module = self._homes.get(node.module or "", node.module)
        return node


def _check_names(lead: str, body: list[ast.stmt]) -> None:
    """Two modules may import the same thing, but not give one name two meanings."""
    meanings: dict[str, object] = {}
    for node in body:
        bound: dict[str, object]
        match node:
            case ast.ImportFrom(module, aliases):
                bound = {alias.asname or alias.name: (module, alias.name) for alias in aliases}
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                bound = {name: ast.dump(node)}
            case _:
                bound = {}
        for name, meaning in bound.items():
            if meanings.setdefault(name, meaning) != meaning:
                raise ValueError(f"{name} means two things in the modules joined to {lead}")
