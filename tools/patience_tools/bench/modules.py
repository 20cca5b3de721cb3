"""What each module costs: the heap that its bytecode keeps, and its new names."""

import ast
import re
from dataclasses import dataclass
from graphlib import TopologicalSorter

from patience_tools.install.tree import module_name, source_tree
from patience_tools.smallvm.machine import Machine

_WEIGH = """
import gc, micropython
def weigh(name):
    if name:
        __import__(name)
    gc.collect()
    print("@", gc.mem_alloc())
    micropython.qstr_info()
for name in {!r}.split(" "):
    weigh(name)
"""
_OTHER_BOARDS = re.compile(r"patience\.boards\.(?!pybadge$)")


@dataclass(frozen=True)
class ModuleCost:
    module: str
    source_bytes: int
    kept_bytes: int  # its code, globals and data
    new_names: int  # identifiers and short strings that no earlier module had; never freed
    compile_kb: None = None  # the board compiles nothing


def module_costs(machine: Machine) -> list[ModuleCost]:
    """Of the modules that a PyBadge may load, with each one's imports before it."""
    sources = {
        module_name(path): source
        for path, source in source_tree().items()
        if path.startswith("lib/") and path.endswith(".py")
        if not _OTHER_BOARDS.match(module_name(path))
    }
    needs = {name: sorted(_imports(name, sources[name]) & set(sources)) for name in sources}
    order = list(TopologicalSorter(needs).static_order())
    output = machine.evaluate(_WEIGH.format(" ".join(["", *order])))
    states = re.findall(r"@ (\d+)\n.*n_qstr=(\d+).*n_total_bytes=(\d+)", output)
    costs = []
    for name, before, after in zip(order, states, states[1:], strict=False):
        heap, names, name_bytes = (int(b) - int(a) for a, b in zip(before, after, strict=True))
        costs.append(ModuleCost(name, len(sources[name]), heap - name_bytes, names))
    return costs


def _imports(name: str, source: bytes) -> set[str]:
    found = {name.rpartition(".")[0]}
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Import):
            found |= {alias.name for alias in statement.names}
        elif isinstance(statement, ast.ImportFrom) and statement.module:
            found |= {statement.module}
            found |= {f"{statement.module}.{alias.name}" for alias in statement.names}
    return found - {name}
