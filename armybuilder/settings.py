"""One settings file for a laptop and a public site; the environment tells them apart."""

import hashlib
import os
from urllib.parse import urlsplit

from armybuilder import paths

DEBUG = os.environ.get("ARMYBUILDER_DEBUG") == "1"
DATA_DIR = paths.data_dir()
SECRET_KEY = paths.secret_key()
YEAR_AND_MORE = 400 * 24 * 60 * 60  # the longest that browsers keep a cookie

# Where friends reach this server. `--lan` sets LAN_URL.
PUBLIC_URL = os.environ.get("ARMYBUILDER_PUBLIC_URL", "").rstrip("/")
LAN_URL = ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

INSTALLED_APPS = [
    "armybuilder.site",
    "armybuilder.players",
    "armybuilder.catalogue",
    "armybuilder.rosters",
    "armybuilder.exchange",
    "rules",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "armybuilder.site.middleware.never_stale",
    "armybuilder.players.guests.guest_middleware",
]

ROOT_URLCONF = "armybuilder.urls"
WSGI_APPLICATION = "armybuilder.wsgi.application"
AUTH_USER_MODEL = "players.Player"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
# The import preview posts a 5 MB file back in base64.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2500
CSRF_FAILURE_VIEW = "armybuilder.site.views.csrf_failure"
SECURE_REFERRER_POLICY = "strict-origin"  # no share token leaves in a Referer

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "armybuilder.site.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "armybuilder.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 15,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en"
LANGUAGES = [("ru", "Русский"), ("en", "English")]
LANGUAGE_COOKIE_AGE = YEAR_AND_MORE
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [paths.PACKAGE / "locale"]
TIME_ZONE = "UTC"


def _static_version() -> str:
    digest = hashlib.sha256()
    for file in sorted((paths.ASSETS / "static").rglob("*.*")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:8]


# The address changes with the content, so files are cached for good with no collectstatic step.
STATIC_URL = "/static/" if DEBUG else f"/static/{_static_version()}/"
STATICFILES_DIRS = [paths.ASSETS / "static"]
ICON_SPRITE = paths.ASSETS / "static" / "icons.svg"  # PDFs draw the same emblems as pages
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else YEAR_AND_MORE

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "loggers": {
        "django.request": {"handlers": ["stderr"], "level": "ERROR", "propagate": False},
        "waitress.queue": {"level": "ERROR"},
    },
}
