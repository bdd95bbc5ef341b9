"""For whatever watches a hosted server."""

from asgiref.sync import async_to_sync
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.gate import news
from games.models import Table


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Table.objects.exists()
    except Error:
        return HttpResponse("The database is not answering.\n", "text/plain", 503)
    if not async_to_sync(news.of_revisions)({}):
        return HttpResponse("The channel layer is not answering.\n", "text/plain", 503)
    return HttpResponse("ok\n", "text/plain")
