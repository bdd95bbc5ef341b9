"""The pixels of a picture that has been shown. They are always made from the table as it is now."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.pictures.screens import burning
from games.pictures.selectors.shown import exposure_for
from games.pictures.views.album import jpeg_response
from games.table.views.identity import Visit, at_table

_SIDES = {"": burning.TILE} | {str(side): side for side in burning.SHRUNK}


@require_safe
@at_table
def shown(request: HttpRequest, visit: Visit, shown: int) -> HttpResponse:
    """`?whole` is without fog, for its owner; `?small` is for a recap; `?tiles=` is a part;
    and `?side=` shrinks each tile to so many pixels.

    With `?v=`, a browser says which version it expects, and may keep it. If the fog has changed
    since, it is sent nothing, and its socket is about to tell it of the newer one.
    """
    exposure = exposure_for(visit.snapshot, shown, visit.viewer.reader)
    if exposure is None:
        raise Http404
    plate = burning.plate_of(exposure, burning.SMALL if "small" in request.GET else burning.LARGE)
    if "whole" in request.GET:
        if visit.viewer.reader != exposure.owner:
            raise Http404
        plate = plate._replace(fog=None)
    if request.GET.get("v", current := burning.version(plate)) != current:
        return HttpResponse(status=204)
    if (side := _SIDES.get(request.GET.get("side", ""))) is None:
        raise Http404
    try:
        data = burning.encoded(plate, _tiles(request.GET.get("tiles"), plate), side)
    except burning.Missing:
        raise Http404 from None
    response = jpeg_response(data)
    if side != burning.TILE:
        response["Content-Type"] = "image/webp"
    if "v" not in request.GET:
        response["Cache-Control"] = "no-store"
    return response


def _tiles(given: str | None, plate: burning.Plate) -> burning.Tiles | None:
    if given is None:
        return None
    try:
        left, top, right, bottom = map(int, given[:40].split(","))
    except ValueError:
        raise Http404 from None
    if not (0 <= left < right <= plate.columns and 0 <= top < bottom <= plate.rows):
        raise Http404
    return left, top, right, bottom
