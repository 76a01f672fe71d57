"""The site for any WSGI server. Like `armybuilder serve`, it sets up and upgrades its data."""

import os

from django.core.wsgi import get_wsgi_application
from django.db import connection

from armybuilder import paths

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
if not (os.environ.get("DATABASE_URL") and os.environ.get("ARMYBUILDER_SECRET_KEY")):
    paths.prepare_data_dir()
_site = get_wsgi_application()

# These need Django to be set up.
from armybuilder.ops.chores import with_chores  # noqa: E402
from armybuilder.ops.proxy import behind_proxy  # noqa: E402
from armybuilder.ops.upgrade import upgrade  # noqa: E402

upgrade()
connection.close()  # forked workers must not share it
application = with_chores(behind_proxy(_site))
