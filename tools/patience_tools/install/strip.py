"""Takes out of a module what serves only type checkers. Every line keeps its number."""

import ast
from itertools import accumulate

Edits = dict[ast.stmt | ast.expr, str]


def strip(source: bytes) -> bytes:
    """Without asserts, abstract methods and typing-only code. Annotations are quoted."""
    edits: Edits = {}
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Name("TYPE_CHECKING"):
                edits[node] = "False"
            case ast.If(ast.Name("TYPE_CHECKING"), body):
                edits |= dict.fromkeys(body, "pass")
            case (
                ast.Assign([ast.Name("TYPE_CHECKING")])
                | ast.Assert()
                | ast.ImportFrom("__future__")
            ):
                edits[node] = "pass"
            case ast.FunctionDef(body=[*_, ast.Raise(ast.Name("NotImplementedError"))]):
                edits[node] = "pass"
            case ast.arg(_, hint) | ast.AnnAssign(_, hint) | ast.FunctionDef(returns=hint) if hint:
                edits[hint] = repr(ast.unparse(hint))
    return edited(source, edits)


def edited(source: bytes, edits: Edits) -> bytes:
    """The source with new text for these nodes. Of two that overlap, the outer one counts."""
    lines = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]  # where each starts
    spans = []
    for node, text in edits.items():
        first = (getattr(node, "decorator_list", None) or [node])[0].lineno
        last = node.end_lineno or first
        text += "\n" * (last - first)
        start, end = lines[first] + node.col_offset, lines[last] + (node.end_col_offset or 0)
        spans.append((start, end, f"({text})" if isinstance(node, ast.expr) else text))
    result, done = b"", 0
    for start, end, text in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= done:
            result += source[done:start] + text.encode()
            done = end
    return result + source[done:]
