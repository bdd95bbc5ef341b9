"""For whatever watches a hosted server."""

from asgiref.sync import async_to_sync
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.models import Table
from games.table.commit import broadcast, damage, disk


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    fault = _fault()
    return HttpResponse(f"{fault or 'ok'}\n", "text/plain", 503 if fault else 200)


def _fault() -> str:
    if described := damage.described():
        return described
    try:
        Table.objects.exists()
    except Error as error:
        return damage.described() if damage.noticed(error) else "The database is not answering."
    if not disk.has_room():
        return disk.NEARLY_FULL
    return "" if async_to_sync(broadcast.answers)() else "The channel layer is not answering."
