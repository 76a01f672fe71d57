from django.contrib.auth.views import LogoutView
from django.urls import path

from armybuilder.accounts import link_views, password_reset, views

urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("account/sign-up/", views.sign_up, name="sign-up"),
    path("account/sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/reset/<uidb64>/<token>/", password_reset.Reset.as_view(), name="reset-password"),
    path("account/link/", link_views.devices, name="devices"),
    path("account/link/<slug:token>/", link_views.device_link, name="device-link"),
]
