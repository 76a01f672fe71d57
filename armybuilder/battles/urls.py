from django.urls import path

from armybuilder.battles import views

urlpatterns = [
    path("armies/<uuid:pk>/battle/", views.start, name="start-battle"),
    path("battles/<uuid:pk>/", views.battle, name="battle"),
    path("battles/<uuid:pk>/log/", views.log, name="battle-log"),
    path("battles/<uuid:pk>/remove/", views.set_listed, {"listed": False}, name="unlist-battle"),
    path("battles/<uuid:pk>/restore/", views.set_listed, {"listed": True}, name="relist-battle"),
    path("battles/<uuid:pk>/revoke/", views.revoke_invitation, name="revoke-invitation"),
    path("battles/<uuid:pk>/photos/<slug:photo>/<size>.jpg", views.photo),
    path("b/<slug:token>/", views.join, name="join"),
]
