"""The one settings file. Everything that varies comes from a `TABLESIDE_` variable."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from django.http.request import split_domain_port

from config import backends, environment
from config.data import data_folder
from games import limits
from games.table.addresses import HostNames

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = data_folder.location()
MANUAL_DIR = BASE_DIR / "docs"

# `runserver` sets it. An error page shows secrets, so it is never for a real table.
DEBUG = environment.text("DEBUG") == "1"
SECRET_KEY = data_folder.secret_key()
# The address that the server listens on; `serve` sets it.
LISTEN_ON = environment.text("HOST", "0.0.0.0")
TRUSTED_PROXIES = environment.networks("TRUSTED_PROXIES")
_public = environment.public_url()
PUBLIC_URL = f"{_public.scheme}://{_public.netloc}" if _public else ""
# The public name that a tunnel brings to this machine; `serve --tunnel` sets it.
TUNNEL_URL = ""
ALLOWED_HOSTS = HostNames(
    environment.items("ALLOWED_HOSTS") + ([split_domain_port(_public.netloc)[0]] if _public else [])
)

SECURE_SSL_REDIRECT = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
# Django sends this only in answer to HTTPS, so never to the room beside a tunnel.
HSTS_SECONDS = 365 * 24 * 3600
SECURE_HSTS_SECONDS = HSTS_SECONDS if SECURE_SSL_REDIRECT else 0
# These ask to extend HSTS to subdomains and to browsers' built-in lists. That binds other sites,
# for good, so it is for the domain's owner to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

PASSPHRASE = environment.text("PASSPHRASE")
TAPS_PER_SECOND = environment.amount("TAPS_PER_SECOND", 20)
RATE_LIMITS = {
    name: int(environment.amount(f"LIMIT_{name}", usual))
    for name, usual in limits.RATE_LIMITS.items()
}

INSTALLED_APPS = ["config", "games", "guild", "django.contrib.staticfiles"]
MIDDLEWARE = [
    "config.server.spare_connections.lend",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "games.table.views.headers.guard",
    "django.middleware.common.CommonMiddleware",
    "games.table.views.outside.RoomOnly",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.server.request_cycles.Htmx",
    "games.table.views.errors.Outages",
]
ROOT_URLCONF = "config.urls"
CSRF_FAILURE_VIEW = "games.table.views.errors.stale_form"
# Cookies ignore the port, so Django's usual name would collide with other apps on the laptop.
CSRF_COOKIE_NAME = "tableside-csrf"
CSRF_COOKIE_HTTPONLY = True
# A larger upload is spooled to disk, where the process that imports it can read it.
FILE_UPLOAD_MAX_MEMORY_SIZE = limits.FORM_BYTES
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "config.server.uploads.PacedUpload",
]
USE_I18N = False
TIME_ZONE = "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {"environment": "games.table.screens.template_globals.environment"},
    }
]

DATABASES = {"default": backends.database(DATA_DIR)}
REDIS_URL = backends.redis_url()
# Redis's channels ignore its database numbers, so servers that share one are told apart by this.
REDIS_PREFIX = f"tableside:{DATABASES['default']['NAME']}:"
CHANNEL_LAYERS = {"default": backends.channel_layer(REDIS_URL, REDIS_PREFIX)}


def _fingerprint(*found: Iterable[Path]) -> str:
    files = sorted(path for each in found for path in each if path.is_file())
    # In development, scripts are not bundled.
    contents = b"".join([*map(Path.read_bytes, files), str(DEBUG).encode()])
    return hashlib.sha256(contents).hexdigest()[:10]


# The URL changes whenever any static file or its bundling does, so browsers may keep them for good.
STATICFILES_DIRS = [BASE_DIR / "static"]
STATIC_VERSION = _fingerprint(BASE_DIR.glob("static/**/*"), BASE_DIR.glob("games/bundling/*.py"))
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / STATIC_VERSION
STORAGES = {"staticfiles": {"BACKEND": "games.bundling.storage.BundlingStorage"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "config.logs.WithoutLinks", "fmt": "%(asctime)s %(levelname)s %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # A 404, or a stranger's host name, is no fault of the server's.
        "django": {"handlers": [], "level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
        # These repeat, many times a second, an outage that Tableside reports itself.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
