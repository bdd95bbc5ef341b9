"""Take a picture. It is the request's whole body, since Django parses a form in Python."""

import secrets
from collections.abc import Callable
from functools import wraps
from io import BytesIO
from pathlib import PurePosixPath
from urllib.parse import unquote

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, JsonResponse
from django.middleware.csrf import get_token
from django.views.decorators.http import require_POST, require_safe

from games import limits
from games.engine.refusal import Refusal
from games.engine.text import NAME_LIMIT, normalised
from games.pictures import converting
from games.pictures.actions.album import AddPicture
from games.pictures.actions.portraits import SetPortrait
from games.pictures.encoding import Encoded
from games.table.commit import gate
from games.table.commit.action import Action
from games.table.commit.taps import Tap, checked
from games.table.views.identity import Visit, at_table
from games.table.views.large_bodies import takes_up_to

# A header, percent-encoded, because a proxy would write a query string to its log.
NAME_HEADER = "X-File-Name"


def _submit(visit: Visit, action: type[Action], **fields: object) -> None:
    """A repeat needs no shared id: storing one picture twice leaves one picture."""
    snapshot, page_request, _ = visit
    command = checked(action, fields)
    tap = Tap(
        snapshot.table.id, page_request.key, secrets.token_hex(8), command, page_request.acting_for
    )
    gate.submit(tap, snapshot)


def _convert(visit: Visit, action: type[Action], read: Callable[[int], bytes]) -> Encoded:
    if reason := action.why_not(visit.snapshot, visit.viewer):
        raise Refusal(reason)
    return converting.converted(read, visit.snapshot.table.id, portrait=action is SetPortrait)


def _add(visit: Visit, picture: Encoded, name: str) -> str:
    _submit(visit, AddPicture, picture=picture, name=normalised(name[:400])[:NAME_LIMIT])
    return picture.key


def take_in(visit: Visit, data: bytes, name: str) -> str:
    """Add a picture from another file to the seat's own, and return its key. Raises `Refusal`.

    One that Tableside made is kept as it is, so that passing it on does not wear it down.
    """
    from games.pictures import decoding

    picture = decoding.as_kept(data) or _convert(visit, AddPicture, BytesIO(data).read)
    return _add(visit, picture, name)


def in_json(view: Callable[..., dict[str, str]]) -> Callable[..., JsonResponse]:
    """Answer as `static/games/pictures/upload.js` expects."""

    @wraps(view)
    def answering(request: HttpRequest, visit: Visit, **parts: object) -> JsonResponse:
        if visit.viewer.is_screen:
            raise PermissionDenied("The shared screen has no seat.")
        try:
            return JsonResponse(view(request, visit, **parts))
        except Refusal as refusal:
            return JsonResponse({"refused": str(refusal)}, status=400)

    return answering


@require_safe
@at_table
def token(request: HttpRequest, visit: Visit) -> JsonResponse:
    """A live page's HTML is shared between viewers, so it cannot hold a CSRF token."""
    return JsonResponse({"token": get_token(request)})


@takes_up_to(limits.PICTURE_FILE_BYTES)
@require_POST
@at_table
@in_json
def add_picture(request: HttpRequest, visit: Visit) -> dict[str, str]:
    name = PurePosixPath(unquote(request.headers.get(NAME_HEADER, ""))).stem
    return {"key": _add(visit, _convert(visit, AddPicture, request.read), name)}


@takes_up_to(limits.PICTURE_FILE_BYTES)
@require_POST
@at_table
@in_json
def set_portrait(request: HttpRequest, visit: Visit, name: str) -> dict[str, str]:
    _submit(visit, SetPortrait, subject=name, picture=_convert(visit, SetPortrait, request.read))
    return {}
