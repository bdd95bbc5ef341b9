from django.urls import include, path

from config.data import views

urlpatterns = [
    path("host/backup/", views.back_up, name="back-up"),
    path("", include("guild.urls")),
    path("", include("games.pictures.urls")),
    path("", include("games.stories.urls")),
    path("", include("games.table.urls")),
]

handler400 = "games.table.views.errors.bad_request"
handler403 = "games.table.views.errors.forbidden"
handler404 = "games.table.views.errors.not_found"
handler500 = "games.table.views.errors.server_error"
