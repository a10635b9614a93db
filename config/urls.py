from django.urls import include, path

from campaigns.views.missing import not_found
from config import views

handler404 = not_found
handler500 = views.server_error

# They are tried in order, so the busiest come first.
urlpatterns = [
    path("", include("play.urls")),
    path("", include("characters.urls")),
    path("", include("exchange.urls")),
    path("", include("jobs.urls")),
    path("", include("workshop.urls")),
    path("", include("chronicle.urls")),
    path("", include("campaigns.urls")),
    path("", include("accounts.urls")),
    path("healthz", views.healthz, name="healthz"),
]
