"""The real settings, in a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

from armybuilder import paths

os.environ["ARMYBUILDER_DATA_DIR"] = tempfile.mkdtemp(prefix="armybuilder-tests-")
for name in ("PUBLIC_URL", "BACKUP_DIR", "AUTO_BACKUP", "CONTACT"):
    os.environ.pop(f"ARMYBUILDER_{name}", None)
atexit.register(shutil.rmtree, paths.data_dir(), ignore_errors=True)
paths.prepare_data_dir()

from armybuilder.settings import *  # noqa: E402, F403
from armybuilder.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # for speed
if DATABASES["default"]["ENGINE"] == "armybuilder.site.sqlite":
    DATABASES["default"]["TEST"] = {"NAME": ":memory:"}
