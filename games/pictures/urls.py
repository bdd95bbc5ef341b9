from django.urls import path

from games.pictures.views import album, shown, uploads
from games.table.urls import at_a_table

urlpatterns = [
    *at_a_table(
        [
            path("album/token/", uploads.token),
            path("album/add/", uploads.add_picture),
            path("album/<str:key>/small.jpg", album.own_picture, {"small": True}),
            path("album/<str:key>/full.jpg", album.own_picture, {"small": False}),
            path("shown/<int:shown>.jpg", shown.shown),
            path("portraits.css", album.portrait_styles),
            path("portraits/<slug:key>.jpg", album.portrait),
            path("portraits/<slug:name>/", uploads.set_portrait),
        ]
    ),
]
