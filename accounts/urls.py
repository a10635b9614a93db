from django.urls import path

from accounts import views

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("sign-up/", views.sign_up, name="sign_up"),
    path("setup/<slug:token>/", views.setup, name="setup"),
    path("account/", views.account, name="account"),
    path("account/name/", views.rename_account, name="rename_account"),
    path("account/hosting/", views.hosting, name="hosting"),
]
