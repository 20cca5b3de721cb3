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
        """The compiler would make a call to `format` of it too, but with a name."""
        form, values = "", []
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                spec = ast.unparse(part.format_spec)[2:-1] if part.format_spec else ""
                if part.conversion >= 0 or "{" in spec:
                    return node
                form += "{:" + spec + "}" if spec else "{}"
                values.append(part.value)
            elif isinstance(part, ast.Constant):
                form += str(part.value).replace("{", "{{").replace("}", "}}")
        return ast.Call(ast.Attribute(self.visit(ast.Constant(form)), "format"), values, [])
