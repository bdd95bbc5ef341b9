"""The one settings file. Everything that varies comes from a `TABLESIDE_` variable."""

import hashlib
from pathlib import Path
from typing import Any

import environ

from config import datafolder
from games.addresses import HostNames

env = environ.Env()

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = datafolder.location()
MANUAL_DIR = BASE_DIR / "docs"

DEBUG = False
SECRET_KEY = datafolder.secret_key()
ALLOWED_HOSTS = HostNames(env.list("TABLESIDE_ALLOWED_HOSTS", default=[]))
# The address that the server listens on; `serve` sets it.
LISTEN_ON = env.str("TABLESIDE_HOST", default="0.0.0.0")
TAPS_PER_SECOND = env.float("TABLESIDE_TAPS_PER_SECOND", default=20)

INSTALLED_APPS = ["django.contrib.staticfiles", "games", "guild", "config"]
MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "games.views.headers.guard",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "config.urls"
CSRF_FAILURE_VIEW = "games.views.errors.stale_form"
# Cookies ignore the port, so Django's usual name would collide with other apps on the laptop.
CSRF_COOKIE_NAME = "tableside-csrf"
CSRF_COOKIE_HTTPONLY = True
USE_I18N = False
TIME_ZONE = "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {"environment": "games.screens.jinja.environment"},
    }
]

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "tableside.sqlite3",
        "OPTIONS": {
            # SQLite has no row locks: taking the write lock at BEGIN is what locks a table.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}


def _fingerprint(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:10]


# The URL changes whenever any static file does, so browsers may keep them for good.
STATICFILES_DIRS = [BASE_DIR / "static"]
STATIC_VERSION = _fingerprint(BASE_DIR / "static")
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / STATIC_VERSION
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Django warns of each 403 and 404 by its path, and a path can be somebody's private link.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
