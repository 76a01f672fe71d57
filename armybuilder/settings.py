"""One settings file for a laptop and a public site; the environment tells them apart."""

import hashlib
import os
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONCE
from django.core.exceptions import ImproperlyConfigured

from armybuilder import paths
from armybuilder.terminal import gettext as _


def _number(name: str, default: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not text.isdecimal():
        raise ImproperlyConfigured(f"{name}={text}: " + _("Enter a whole number."))
    return int(text)


def _switch(name: str, default: str) -> bool:
    text = os.environ.get(name, "").strip() or default
    if text not in ("0", "1"):
        raise ImproperlyConfigured(f"{name}={text}: " + _("Enter 1 for on, or 0 for off."))
    return text == "1"


DEBUG = os.environ.get("ARMYBUILDER_DEBUG") == "1"
DATA_DIR = paths.data_dir()
BACKUP_DIR = paths.backup_dir()
AUTO_BACKUP = _switch("ARMYBUILDER_AUTO_BACKUP", "1")
CONTACT = os.environ.get("ARMYBUILDER_CONTACT", "").strip()  # of whoever runs the site
SECRET_KEY = os.environ.get("ARMYBUILDER_SECRET_KEY") or paths.secret_key()
YEAR_AND_MORE = 400 * 24 * 60 * 60  # the longest that browsers keep a cookie

# Where friends reach this server. `--lan` sets LAN_URL.
PUBLIC_URL = os.environ.get("ARMYBUILDER_PUBLIC_URL", "").rstrip("/")
LAN_URL = ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = []
if PUBLIC_URL:
    _host = urlsplit(PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS.append(_host if _host.isascii() else _host.encode("idna").decode())  # for .рф
    CSRF_TRUSTED_ORIGINS.append(PUBLIC_URL.lower().replace(_host, ALLOWED_HOSTS[-1], 1))
TRUSTED_PROXY = os.environ.get("ARMYBUILDER_TRUSTED_PROXY", "127.0.0.1" if PUBLIC_URL else "")

# What a visitor is offered before they have chosen; site/editions.py checks it.
SITE_FORMAT = {
    name: os.environ.get(f"ARMYBUILDER_{name.upper()}", "").strip()
    for name in ("edition", "budget", "vehicle_discount")
}

HTTPS = PUBLIC_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = HTTPS
SECURE_HSTS_PRELOAD = _switch("ARMYBUILDER_HSTS_PRELOAD", "0")
SILENCED_SYSTEM_CHECKS = ["security.W021"]  # it asks for preload, which takes months to undo
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "style-src": ["'self'", NONCE],  # the choice of a format has a rule for each edition
        "img-src": ["'self'", "data:"],  # the PDF preview
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# How many, in how many seconds, from one address: far more than a club behind one router does.
THROTTLES = {
    "sign-in": (200, 600),
    "guest": (600, 3600),
    "write": (12_000, 60),
    "pdf": (600, 600),
}
CACHES = {
    name: {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": name,
        "OPTIONS": {"MAX_ENTRIES": most},
    }
    # Throttles; PDFs and their pictures.
    for name, most in (("default", 10_000), ("printed", 30))
}

INSTALLED_APPS = [
    "armybuilder.site",
    "armybuilder.players",
    "armybuilder.catalogue",
    "armybuilder.curation",
    "armybuilder.rosters",
    "armybuilder.exchange",
    "armybuilder.battles",
    "armybuilder.tournaments",
    "armybuilder.leagues",
    "armybuilder.accounts",
    "armybuilder.ops",
    "rules",
    "armybuilder.ops.admin_config.OperatorAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "armybuilder.site.offline.outbox_answers",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "armybuilder.site.middleware.private_pages",
    "armybuilder.site.load_limits.middleware.LoadLimits",
    "armybuilder.players.browsers.account_middleware",
    "armybuilder.site.middleware.KnownFailures",
    "armybuilder.site.notices.undo_offers",
    "armybuilder.players.guests.guest_middleware",
    "armybuilder.curation.site_bundle.middleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "armybuilder.urls"
WSGI_APPLICATION = "armybuilder.wsgi.application"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
DATA_UPLOAD_MAX_MEMORY_SIZE = 42 * 1024 * 1024  # the preview hands a collection back, in base64
DATA_UPLOAD_MAX_NUMBER_FIELDS = 4000  # the preview has up to seven for each of 500 entries
CSRF_FAILURE_VIEW = "armybuilder.site.views.csrf_failure"
SECURE_REFERRER_POLICY = "strict-origin"  # no share token leaves in a Referer

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_REDIRECT_URL = "sign-in", "armies", "home"
SESSION_COOKIE_AGE = YEAR_AND_MORE
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
# One name from one address, so that a slip locks out neither the club nor the name's owner.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_LOCKOUT_CALLABLE = "armybuilder.site.views.too_many"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True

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
                "armybuilder.players.tags",
                "armybuilder.calculator.tags",
                "armybuilder.curation.tags",
                "armybuilder.exchange.tags",
                "armybuilder.battles.tags",
                "armybuilder.tournaments.tags",
                "armybuilder.leagues.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

LOCK_WAIT = _number("ARMYBUILDER_LOCK_WAIT", 15)  # seconds
DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "armybuilder.site.sqlite",
        "NAME": DATA_DIR / "armybuilder.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_WAIT,
        },
    }
}
if os.environ.get("DATABASE_URL"):
    import dj_database_url

    DATABASES["default"] = dj_database_url.config(conn_max_age=600, conn_health_checks=True)
    if DATABASES["default"]["ENGINE"] != "django.db.backends.postgresql":
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://")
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
        "axes": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
