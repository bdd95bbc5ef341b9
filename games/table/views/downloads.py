"""Files to keep."""

from django.http import HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def offer(response: HttpResponseBase, title: str, extension: str) -> HttpResponseBase:
    """Make a response a download, under a name that any file system accepts."""
    name = f"{slugify(title, allow_unicode=True) or 'tableside'}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
