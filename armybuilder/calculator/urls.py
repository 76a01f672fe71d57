from django.urls import path

from armybuilder.calculator import views
from armybuilder.site.pdf import printing

urlpatterns = [
    path("calculator/", views.calculator, name="calculator"),
    *printing.routes(views.print_design, "calculator", "calculator/"),
]
