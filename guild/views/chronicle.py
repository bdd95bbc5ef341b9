"""The chronicle, to read or print: a volume at a time, or the whole of it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.views.identity import Visit
from games.views.table import page_context
from guild.facts.shapes import facts_of
from guild.rules.headquarters.elevation import elevation
from guild.screens.headquarters.chronicle import episode_views
from guild.screens.headquarters.tabs import number_in
from guild.views.access import at_guild

VOLUME = 32


@require_safe
@at_guild
def chronicle(request: HttpRequest, visit: Visit, whole: bool) -> HttpResponse:
    facts, party = facts_of(visit.snapshot), visit.snapshot.table.party
    last = min(number_in(request.GET.dict(), "to") or facts.adventures, facts.adventures)
    first = 1 if whole else max(1, last - VOLUME + 1)
    volumes = (
        episode_views(facts.id, party, start, min(last, start + VOLUME - 1))
        for start in range(first, last + 1, VOLUME)
    )
    context = {
        "episodes": [each for volume in volumes for each in volume],
        "picture": elevation(facts.house, (), len(facts.living(party)), facts.graves),
        "house": facts.house,
        "members": [person.name for person in party.ring],
        "adventures": facts.adventures,
        "earlier": first - 1,
    }
    return render(request, "headquarters/chronicle_page.html", context | page_context(visit))
