"""Scripts and stylesheets as Tree-sitter's syntax trees."""

import tree_sitter_css
import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

JAVASCRIPT = Language(tree_sitter_javascript.language())
CSS = Language(tree_sitter_css.language())


def parse(language: Language, path: str, source: bytes) -> Node:
    root = node = Parser(language).parse(source).root_node
    if not root.has_error:
        return root
    while faulty := [child for child in node.children if child.has_error]:
        node = faulty[0]
    raise ValueError(f"{path} has a syntax error on line {node.start_point[0] + 1}")


def text(node: Node) -> str:
    return (node.text or b"").decode()


def field(node: Node, name: str) -> Node:
    (child,) = node.children_by_field_name(name)
    return child
