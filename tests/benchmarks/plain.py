"""The site's addresses, and a plain Django view to measure it against."""

from django.http import HttpResponse
from django.template import engines
from django.urls import path

from armybuilder import urls
from armybuilder.catalogue.models import Statlist

TABLE = engines["django"].from_string(
    "<table>{% for row in rows %}<tr><td>{{ row.name_en }}</td><td>{{ row.name_ru }}</td>"
    "<td>{{ row.kind }}</td><td>{{ row.revision }}</td></tr>{% endfor %}</table>"
)


def plain(request):
    return HttpResponse(TABLE.render({"rows": Statlist.objects.all()[:30]}, request))


urlpatterns = [path("plain/", plain), *urls.urlpatterns]
