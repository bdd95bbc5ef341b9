"""The one page that needs the data folder itself."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from config.data import backups, data_folder
from games.engine.refusal import Refusal
from games.table.views import errors
from games.table.views.host import host_only


@require_POST
@host_only
def back_up(request: HttpRequest) -> HttpResponse:
    try:
        with data_folder.lock():
            made = backups.take(backups.MANUAL)
    except Refusal as refusal:
        return errors.problem(409, "No backup was made", str(refusal))
    return redirect(f"{reverse('host', query={'made': made.name})}#backups")
