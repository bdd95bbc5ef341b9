"""Link JavaScript modules into bundles, by scope hoisting: each top-level name is made unique.

A script that no other imports is an entry, and is bundled with all that it imports. A page has one
host, `live.js` or `page.js`. Other entries import the host's modules from the host's bundle, so
that no module runs twice. The map's script lends its modules to the GM's tools in the same way.
"""

import posixpath
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tree_sitter import Node

from games.bundling import minifying
from games.bundling.minifying import Scope
from games.bundling.syntax import JAVASCRIPT, field, parse, text

# An entry is for a live page, unless it imports the plain pages' script.
LIVE, PLAIN = "games/table/js/live.js", "games/table/js/page.js"
# Entries even though others import them. Each can borrow only from those before it.
_LENDERS = (LIVE, PLAIN, "games/pictures/map/main.js")
_EVERYTHING = "*"


class Binding(NamedTuple):
    module: str
    name: str


class Module(NamedTuple):
    statements: list[Node]
    # In the order that they run.
    needs: list[str]
    # By the name that this module knows each by.
    imports: dict[str, Binding]
    exports: list[str]


def bundles(sources: Mapping[str, bytes]) -> dict[str, str]:
    """Each entry's text. Sources and entries go by their paths among the static files."""
    modules = {path: _read(path, source) for path, source in sorted(sources.items())}
    imported = {each for module in modules.values() for each in module.needs}
    taken = minifying.short_words(sources.values())
    unique = minifying.top_level_names(taken)
    names = {
        Binding(path, name): next(unique)
        for path, module in modules.items()
        for statement in module.statements
        for name in minifying.declared(statement)
    }
    minified = {
        path: minifying.minified(module.statements, _scope(path, modules, names), taken)
        for path, module in modules.items()
    }
    lenders = [path for path in _LENDERS if path in modules]
    built: dict[str, str] = {}
    owned: dict[str, list[str]] = {}
    lent: dict[str, set[Binding]] = {lender: set() for lender in lenders}
    for entry in (*lenders, *(modules.keys() - imported - lent.keys())):
        needed = _in_order(entry, modules)
        loaded = {*needed, PLAIN if PLAIN in needed else LIVE} - {entry}
        holders = {path: each for each in lenders if each in loaded for path in owned[each]}
        own = owned[entry] = [path for path in needed if path not in holders]
        used = {each for path in own for each in _bindings(path, modules)}
        built[entry] = ""
        for lender in lenders:
            if borrowed := sorted(each for each in used if holders.get(each.module) == lender):
                lent[lender].update(borrowed)
                listed = ",".join(f"{each.name} as {names[each]}" for each in borrowed)
                place = posixpath.relpath(lender, posixpath.dirname(entry) or ".")
                built[entry] += f'import{{{listed}}}from"./{place}";'
        built[entry] += "".join(minified[path] for path in own)
    for lender, bindings in lent.items():
        listed = ",".join(f"{names[each]} as {each.name}" for each in sorted(bindings))
        if len({each.name for each in bindings}) < len(bindings):
            raise ValueError(f"{lender} would export one name twice: {listed}")
        built[lender] += f"export{{{listed}}};"
    return built


def _read(path: str, source: bytes) -> Module:
    module = Module([], [], {}, [])
    for statement in parse(JAVASCRIPT, path, source).named_children:
        if statement.type == "import_statement":
            relative = text(field(statement, "source"))[1:-1]
            needed = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
            module.needs.append(needed)
            for local, name in _imported(path, statement):
                module.imports[local] = Binding(needed, name)
        elif statement.type != "export_statement":
            module.statements.append(statement)
        elif statement.children[1].type.endswith("_declaration"):
            module.statements.append(declaration := statement.children[1])
            module.exports.extend(minifying.declared(declaration))
        elif text(statement) != "export {};":
            raise ValueError(f"{path}: only a declaration can be exported: {text(statement)}")
    return module


def _imported(path: str, statement: Node) -> Iterator[tuple[str, str]]:
    """Each name that it brings in: as it is known here, and as it was exported."""
    clause = statement.children[1]
    for part in clause.named_children if clause.type == "import_clause" else ():
        if part.type == "namespace_import":
            yield text(part.children[-1]), _EVERYTHING
        elif part.type == "named_imports":
            for each in part.named_children:
                yield text(each.children[-1]), text(field(each, "name"))
        else:
            raise ValueError(f"{path}: nothing has a default export: {text(statement)}")


def _in_order(entry: str, modules: Mapping[str, Module]) -> list[str]:
    """Depth first, which is the order that a browser would run them in."""
    seen, order = set(), []

    def visit(path: str) -> None:
        if path not in seen:
            seen.add(path)
            for each in modules[path].needs:
                visit(each)
            order.append(path)

    visit(entry)
    return order


def _bindings(path: str, modules: Mapping[str, Module]) -> Iterator[Binding]:
    for source, name in modules[path].imports.values():
        for each in modules[source].exports if name == _EVERYTHING else [name]:
            yield Binding(source, each)


def _scope(path: str, modules: Mapping[str, Module], names: Mapping[Binding, str]) -> Scope:
    scope: Scope = {name: short for (module, name), short in names.items() if module == path}
    for local, (source, name) in modules[path].imports.items():
        exported = {each: names[Binding(source, each)] for each in modules[source].exports}
        if name != _EVERYTHING and name not in exported:
            raise ValueError(f"{path}: {source} does not export {name}")
        scope[local] = exported if name == _EVERYTHING else exported[name]
    return scope
