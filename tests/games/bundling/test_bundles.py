"""What is collected, and that a screen is sent every rule that it uses."""

import re

import pytest
from django.conf import settings

from config import registry
from config.data import startup
from games.bundling import minifying, scripts
from games.bundling.styles import Styles
from games.bundling.syntax import JAVASCRIPT, parse, text
from tests.bench.plays import job as fight
from tests.games.table.test_panels import get
from tests.support.server import CHECKOUT
from tests.support.sitting import Sitting

STATIC = CHECKOUT / "static"
HOSTS = {scripts.LIVE: b"", scripts.PLAIN: b""}
SHEETS = ("guild/guild", "guild/job/job", "guild/job/panels", "games/tools/panels")


@pytest.fixture
def collected():
    startup.collect_static_files()
    return settings.STATIC_ROOT


def shape(node):
    """Everything about a syntax tree but its variables' names."""
    if node.type == "identifier":
        return "name"
    if node.type == "object_assignment_pattern" and "shorthand" in node.children[0].type:
        return [text(node.children[0]), ":", ["name", "=", shape(node.children[-1])]]
    if node.type.startswith("shorthand_property"):
        return [text(node), ":", "name"]
    return [shape(each) for each in node.children if each.type != "comment"] or text(node)


def test_a_minified_script_has_its_sources_tree_but_for_the_names():
    for path in (*STATIC.glob("games/**/*.js"), *STATIC.glob("guild/**/*.js")):
        source = parse(JAVASCRIPT, path.name, path.read_bytes())
        short = minifying.minified([source], {}, minifying.short_words([path.read_bytes()]))
        assert shape(parse(JAVASCRIPT, path.name, short.encode())) == shape(source), path
        assert len(short) < len(source.text)


def test_every_file_that_a_template_or_a_view_names_is_collected(collected):
    sources = [*CHECKOUT.glob("templates/**/*.html"), *CHECKOUT.glob("g*/**/*.py")]
    naming = r"""(?:static\(|stylesheet\w*=|script=|variant\()["']([\w./-]+\w)["']"""
    named = {each for path in sources for each in re.findall(naming, path.read_text("utf-8"))}
    assert {"guild/job/panels.css", "guild/live.js", "icon.svg"} < named
    assert [each for each in named if not (collected / each).is_file()] == []


def test_only_the_hosts_share_their_modules_and_a_page_runs_each_once():
    sources = {
        scripts.LIVE: b'import { count } from "./shared.js"; count();',
        scripts.PLAIN: b"",
        "games/table/js/shared.js": b'export function count() { alert("counted"); }',
        "feature.js": b'import { count } from "./games/table/js/shared.js"; count();',
    }
    built = scripts.bundles(sources)
    assert built.keys() == {scripts.LIVE, scripts.PLAIN, "feature.js"}
    assert [path for path, bundle in built.items() if "counted" in bundle] == [scripts.LIVE]
    assert f'from"./{scripts.LIVE}"' in built["feature.js"]


def test_the_gms_map_tools_borrow_from_the_maps_script_which_lacks_them(collected):
    main, tools = (
        (collected / f"games/pictures/map/{name}.js").read_text("utf-8")
        for name in ("main", "tools")
    )
    assert [("figure.map" in each, "pictures.wipe" in each) for each in (main, tools)] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (b"\nconst = 1;", "a.js has a syntax error on line 2"),
        (b"export default 1;", "only a declaration can be exported"),
        (b'import b from "./b.js";', "nothing has a default export"),
        (b'import { hidden } from "./b.js";', "b.js does not export hidden"),
        (b'import * as b from "./b.js"; f(b);', "only its members can be used"),
    ],
)
def test_a_script_that_cannot_be_bundled_is_refused(source, said):
    with pytest.raises(ValueError, match=said):
        scripts.bundles(HOSTS | {"a.js": source, "b.js": b"const hidden = 1;"})


def test_a_seat_loses_only_the_rules_that_it_could_never_match():
    sources = {
        "all.css": b"""@import "tv.css" (--screen); @import "gm.css" not (--player);
            .for-screen a { top: 0 } .for-gm b, .for-screen b { top: 0 } .for-gm i, i { top: 0 }
            :not(.for-screen) p { top: 0 } @media print { .app.for-screen q { top: 0 } }""",
        "tv.css": b"s { top: 0 }",
        "gm.css": b"u { top: 0 }",
    }
    whole, seat, player = Styles(sources.__getitem__, str).sheet("all.css")
    assert player == ".for-gm i,i{top:0}:not(.for-screen) p{top:0}"
    assert seat == "u{top:0}.for-gm b,.for-screen b{top:0}" + player
    assert whole.count("top:0") == 7


def leading_classes(css):
    """Those that begin a selector, and so are styled wherever they are."""
    return set(re.findall(r"(?:^|[{},])(?:\.card|button)?\.([a-z][\w-]*)(?=[ {,:>])", css))


def unstyled(collected, page, linking):
    """The classes on a page that have rules, none of which are in the sheets that it links so."""
    every = "".join((collected / f"{each}.css").read_text("utf-8") for each in SHEETS)
    linked = re.findall(rf'{linking}="{settings.STATIC_URL}([^"]+\.css)"', page)
    sent = "".join((collected / each).read_text("utf-8") for each in linked)
    used = set(" ".join(re.findall(r'class="([^"]*)"', page)).split())
    # Every game's page has the viewer's role.
    used -= {"for-player", "for-gm"}
    return used & (leading_classes(every) - set(re.findall(r"\.([\w-]+)", sent)))


@pytest.mark.parametrize("name", [*registry.demos(), "fight"])
def test_a_games_screens_use_no_class_whose_rules_they_were_not_sent(db, collected, name):
    table = Sitting.of(fight.prepare() if name == "fight" else registry.make_demo(name))
    for person in table.snapshot.table.party.ring:
        page = table.page(person.name)
        assert ("guild/guild.seat.css" in page) == (name == "guild")
        closed = get(table, person.name).text
        assert unstyled(collected, closed, " href") == set()
        assert unstyled(collected, page, "href") == set()
