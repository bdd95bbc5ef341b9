"""The manual, shown in the app from the same files that the repository holds."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markupsafe import Markup

_BRIEF = re.compile(r"^## The rules in brief$.*?(?=^## |\Z)", re.MULTILINE | re.DOTALL)


@cache
def _pages() -> dict[str, Path]:
    return {path.stem: path for path in Path(settings.MANUAL_DIR).glob("*.md")}


@cache
def _rendered(name: str, brief: bool) -> tuple[str, Markup]:
    # Imported here, so that starting does not wait for it.
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    text = _pages()[name].read_text(encoding="utf-8")
    if brief and (rules := _BRIEF.search(text)):
        text = f"{text.splitlines()[0]}\n\n{rules[0]}"
    tokens = markdown.parse(text)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(following.content))
        if token.type in ("table_open", "fence"):
            token.attrSet("tabindex", "0")
        # Column alignment comes as an inline style, which the content security policy refuses.
        token.attrs.pop("style", None)
    html = markdown.renderer.render(tokens, markdown.options, {})
    return tokens[1].content, Markup(re.sub(r'href="([\w-]+)\.md', r'href="../\1/', html))


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in _pages():
        raise Http404
    brief = "brief" in request.GET
    title, body = _rendered(name, brief)
    has_brief = 'id="the-rules-in-brief"' in body
    context = {"title": title, "body": body, "brief": brief and has_brief, "has_brief": has_brief}
    return render(request, "games/table/lobby/manual.html", context)
