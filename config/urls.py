from django.urls import include, path

from config import views

urlpatterns = [
    path("host/backup/", views.back_up, name="back-up"),
    path("", include("guild.urls")),
    path("", include("games.urls")),
]

handler400 = "games.views.errors.bad_request"
handler403 = "games.views.errors.forbidden"
handler404 = "games.views.errors.not_found"
handler500 = "games.views.errors.server_error"
