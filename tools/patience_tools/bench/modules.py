"""What each module costs: the heap that its bytecode keeps, and its new names."""

import ast
from dataclasses import dataclass

from patience_tools.install.tree import module_name, source_tree
from patience_tools.smallvm.machine import Machine


@dataclass(frozen=True)
class ModuleCost:
    module: str
    source_bytes: int
    kept_bytes: int  # its code, globals and data
    new_names: int  # identifiers and short strings that no earlier module had; never freed
    compile_kb: None = None  # the board compiles nothing


def module_costs(machine: Machine) -> list[ModuleCost]:
    """Of the modules that a PyBadge may load, with each one's imports before it.

    A package that imports its own modules is charged, with them, to the first of those.
    """
    sources = {module_name(path): text for path, text in source_tree().items()}
    names = machine.modules
    unseen, order = set(names), []

    def visit(name: str) -> None:
        if name in unseen:
            unseen.remove(name)
            for other in sorted(_imports(name, sources[name])):
                visit(other)
            order.append(name)

    for name in names:
        visit(name)
    states = machine.load_each(order)
    costs = []
    for name, before, after in zip(order, states, states[1:], strict=False):
        kept = (after.heap - after.name_bytes) - (before.heap - before.name_bytes)
        costs.append(ModuleCost(name, len(sources[name]), kept, after.names - before.names))
    return costs


def _imports(name: str, source: bytes) -> set[str]:
    found: set[str] = set()
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Import):
            found |= {alias.name for alias in statement.names}
        elif isinstance(statement, ast.ImportFrom) and statement.module:
            found |= {statement.module}
            found |= {f"{statement.module}.{alias.name}" for alias in statement.names}
    return found
