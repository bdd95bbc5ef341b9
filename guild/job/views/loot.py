"""The names that a loot form suggests. They are fetched when it is first typed in."""

from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join
from django.views.decorators.http import require_safe

from games.table.views.identity import Visit
from guild.campaign.views.access import at_guild
from guild.fifth_edition import library, loot_names


@require_safe
@at_guild
def names(request: HttpRequest, visit: Visit) -> HttpResponse:
    own = loot_names.own_suggestions(library.homebrew_in(visit.snapshot.keepsakes))
    found = dict.fromkeys((*own, *loot_names.suggestions()))
    return HttpResponse(format_html_join("", '<option value="{}"></option>', zip(found)))
