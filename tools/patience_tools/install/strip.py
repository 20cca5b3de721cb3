"""Removes from a module what a board would compile but never use."""

import ast
from typing import Any


def strip(source: str) -> ast.Module:
    """Parse a module without its comments, docstrings, asserts and all that serves typing."""
    module: ast.Module = _Stripper().visit(ast.parse(source))
    return module


def unparse(module: ast.Module) -> str:
    """Source text for a module from which statements may have been removed."""
    for node in ast.walk(module):
        if isinstance(node, ast.Try) and not node.handlers and not node.finalbody:
            node.finalbody.append(ast.Pass())
        body = getattr(node, "body", None)
        if body == [] and node is not module:
            body.append(ast.Pass())
    return ast.unparse(ast.fix_missing_locations(module)) + "\n"


def _is_type_checking(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == "TYPE_CHECKING"


class _Stripper(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> Any:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Assert(self, node: ast.Assert) -> None:
        return None

    def visit_ImportFrom(self, node: ast.ImportFrom) -> Any:
        return None if node.module == "__future__" else node

    def visit_Assign(self, node: ast.Assign) -> Any:
        return None if _is_type_checking(node.targets[0]) else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> Any:
        self.generic_visit(node)
        return node.orelse if _is_type_checking(node.test) else node

    def visit_Try(self, node: ast.Try) -> Any:
        # Adafruit's idiom: on a board the first line fails, so the rest never runs.
        first = node.body[0]
        if (
            isinstance(first, ast.ImportFrom)
            and first.module == "typing"
            and [ast.unparse(handler) for handler in node.handlers]
            == ["except ImportError:\n    pass"]
        ):
            return None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        if node.value is None:
            return None
        return ast.Assign([node.target], self.visit(node.value))

    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        node.returns = None
        self.generic_visit(node)
        match node.body:
            case [ast.Raise(ast.Name("NotImplementedError"))]:
                return None
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        # The boards compile an f-string to this same call. Spelling it out avoids the nested
        # quotes that `ast.unparse` writes from Python 3.12 on, which they cannot read.
        values: list[ast.expr] = []
        template = self._template(node, values)
        if not values:
            return ast.Constant(template.format())
        return ast.Call(ast.Attribute(ast.Constant(template), "format", ast.Load()), values, [])

    def _template(self, node: ast.JoinedStr, values: list[ast.expr]) -> str:
        template = ""
        for part in node.values:
            if isinstance(part, ast.Constant):
                template += str(part.value).replace("{", "{{").replace("}", "}}")
            elif isinstance(part, ast.FormattedValue):
                values.append(self.visit(part.value))
                template += "{" if part.conversion < 0 else "{!" + chr(part.conversion)
                if isinstance(part.format_spec, ast.JoinedStr):
                    template += ":" + self._template(part.format_spec, values)
                template += "}"
        return template
