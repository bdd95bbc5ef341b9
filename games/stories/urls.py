from django.urls import path

from games.stories.views import shelf
from games.table.urls import at_a_table

urlpatterns = at_a_table(
    [
        path("adventures/newest/", shelf.newest),
        path("adventures/print/", shelf.printout),
        path("adventures/file/", shelf.download),
        path("adventures/open/", shelf.open_file),
    ]
)
