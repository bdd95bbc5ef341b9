"""The host's pages."""

from django.urls import path

from games.table.views import host

urlpatterns = [
    path("host/", host.tables, name="host"),
    path("host/<slug:key>", host.host_link, name="host-link"),
    path("host/import/", host.import_table, name="import"),
    path("host/<slug:slug>/", host.one_table, name="host-table"),
    path("host/<slug:slug>/export/", host.export, name="export"),
    path("host/<slug:slug>/keep/", host.keep, name="keep"),
]
