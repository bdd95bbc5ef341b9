from django.urls import include, path

from games.stories.views import shelf

_shelf = [
    path("newest/", shelf.newest),
    path("print/", shelf.printout),
    path("file/", shelf.download),
    path("open/", shelf.open_file),
]

# For a seat itself: neither the shared screen nor a GM who acts for it has its adventures.
urlpatterns = [path("t/<slug:slug>/adventures/", include(_shelf))]
