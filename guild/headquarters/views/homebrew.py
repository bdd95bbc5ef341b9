"""Homebrew from a spreadsheet: upload or paste it, look it over, and add it."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.engine.refusal import Refusal
from games.table.commit import gate, taps
from games.table.views import forms
from games.table.views.identity import Visit
from games.table.views.table import page_context
from guild.campaign.selectors.state import guild_of
from guild.campaign.views.access import at_guild
from guild.headquarters.actions.neighbourhood import AddHomebrew
from guild.headquarters.rules.neighbourhood import homebrew, spreadsheet

# Small enough to come back in the form that confirms it.
MOST_BYTES = 100_000


class Addition(NamedTuple):
    outcome: homebrew.Outcome
    # Its other cells, by the heading of their column.
    details: dict[str, str | int]


class HomebrewPreview(NamedTuple):
    additions: list[Addition]
    unchanged: int
    ignored: tuple[str, ...]


def _given(request: HttpRequest) -> str:
    file = request.FILES.get("file")
    data = file.read(MOST_BYTES + 1) if file else request.POST.get("text", "").encode()
    if len(data) > MOST_BYTES:
        raise Refusal(f"That is more than {MOST_BYTES // 1000} kB. Send it in parts.")
    text = spreadsheet.decoded(data) if file else data.decode()
    if not text.strip():
        raise Refusal("There is nothing to read. Choose a CSV file, or paste some rows.")
    return text


def _preview(visit: Visit, text: str) -> HomebrewPreview:
    reading = spreadsheet.read(text)
    _, outcomes = homebrew.merged(guild_of(visit.snapshot).rookie_tables, reading.brews)
    additions = [
        Addition(each, spreadsheet.details(each.brew)) for each in outcomes if each.effect != "same"
    ]
    return HomebrewPreview(additions, len(outcomes) - len(additions), reading.ignored)


def _add(request: HttpRequest, visit: Visit, text: str) -> None:
    snapshot, page_request, _ = visit
    given = {
        "brews": dict(enumerate(spreadsheet.read(text).brews)),
        "why": request.POST.get("why", ""),
    }
    command, tap_id = taps.checked(AddHomebrew, given), forms.once(request).tap_id
    gate.submit(
        taps.Tap(snapshot.table.id, page_request.key, tap_id, command, page_request.acting_for)
    )


@require_http_methods(["GET", "HEAD", "POST"])
@at_guild
def upload(request: HttpRequest, visit: Visit) -> HttpResponse:
    if refusal := AddHomebrew.role_error(visit.viewer):
        raise PermissionDenied(refusal)
    text, why = request.POST.get("text", ""), request.POST.get("why", "")
    problem, preview = AddHomebrew.state_error(visit.snapshot, visit.viewer), None
    if request.method == "POST":
        try:
            text = _given(request)
            if "add" in request.POST:
                _add(request, visit, text)
                return forms.onward(request, redirect(f"{visit.page_request.base}neighbourhood/"))
            preview = _preview(visit, text)
        except Refusal as refused:
            problem = str(refused)
    context = {"text": text, "why": why, "problem": problem, "preview": preview}
    context |= {"nonce": forms.new_nonce(), **page_context(visit)}
    return render(request, "guild/headquarters/homebrew_page.html", context)
