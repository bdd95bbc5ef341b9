"""Start a game, go back to a table, or enter a join code."""

import secrets
from typing import Annotated

from django.db import IntegrityError
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from pydantic import BaseModel, Field

from games.actions import founding
from games.gate import taps
from games.gate.catalogue import CATALOGUE
from games.models import Kept, Seat
from games.rules.keepsakes import Keepsake
from games.rules.refusal import Refusal
from games.rules.text import Name, OptionalName
from games.views import forms, identity

_MOODS = ("Gilded", "Sleeping", "Laughing", "Crooked", "Wandering", "Lucky", "Velvet", "Copper")
_SIGNS = ("Griffin", "Lantern", "Kettle", "Badger", "Anchor", "Raven", "Goblet", "Wyvern")


class NewTable(BaseModel):
    kind: Annotated[Name, Field(title="The game")]
    name: Annotated[OptionalName, Field(title="Your name")] = ""
    table: Annotated[OptionalName, Field(title="The table's name")] = ""


def home_page(request: HttpRequest, problem: str = "", status: int = 200) -> HttpResponse:
    context = {
        "offers": CATALOGUE.offered,
        "seats": identity.seats_held(request).order_by("-table__created"),
        "is_host": identity.is_host(request),
        "nonce": forms.new_nonce(),
        "problem": problem,
        "typed": request.POST.dict() | request.GET.dict(),
    }
    return render(request, "lobby/home.html", context, status=status)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return home_page(request)


@require_POST
def new_table(request: HttpRequest) -> HttpResponse:
    try:
        form = taps.checked(NewTable, request.POST.dict())
        if form.kind not in CATALOGUE.offered:
            raise Refusal("Choose one of the games on this page.")
    except Refusal as refusal:
        return home_page(request, str(refusal), 400)
    key = forms.once(request, form.kind).key
    name = form.table or f"The {secrets.choice(_MOODS)} {secrets.choice(_SIGNS)}"
    founder = form.name or ("Founder" if CATALOGUE.campaign(form.kind) else "GM")
    try:
        slug = founding.found(form.kind, name, founder, key, _own_keepsakes(request)).table.slug
    except IntegrityError:
        # The same form, sent twice.
        slug = Seat.objects.get(key=key).table.slug
    return identity.sit_down(request, slug, key)


def _own_keepsakes(request: HttpRequest) -> list[Keepsake]:
    """What this browser's seats have saved for themselves, so that it follows them."""
    kept = Kept.objects.filter(
        table__seats__in=identity.seats_held(request), owner=F("table__seats__number")
    )
    rows = kept.order_by("pk").values_list(*Keepsake._fields)
    return list({row[:2]: Keepsake(*row) for row in rows}.values())
