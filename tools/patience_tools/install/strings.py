"""Lets a module's short strings go when the module does.

The compiler makes a name of any string of ten letters or fewer, and a board keeps names for good.
It does not do so inside a tuple of constants.
"""

import ast

_LONGEST_NAME = 10


def loosen(source: bytes) -> bytes:
    """Writes `("Undo",)[0]` for "Undo"."""
    return ast.unparse(_Loosen().visit(ast.parse(source))).encode()


class _Loosen(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if isinstance(node.value, str) and 1 < len(node.value) <= _LONGEST_NAME:
            return ast.Subscript(ast.Tuple([node]), ast.Constant(0))
        return node

    def visit_Tuple(self, node: ast.Tuple) -> ast.AST:
        constant = all(isinstance(item, ast.Constant) for item in node.elts)
        return node if constant else self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        return node
