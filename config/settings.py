"""Production settings, and the only ones. docs/hosting.md lists the environment variables."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from environ import Env
from jinja2 import StrictUndefined
from platformdirs import user_data_dir

from config.data import database, secret_key
from config.environment import variable

# Lets annotations such as ModelForm[User] stand at run time.
django_stubs_ext.monkeypatch()

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
ASSETS_DIR = _package / "assets" if (_package / "assets").is_dir() else _package.parent

DATA_DIR = Path(variable("TENFOOT_DATA_DIR") or user_data_dir("tenfoot", appauthor=False))
DATA_DIR = DATA_DIR.expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
BACKUP_DIR = Path(variable("TENFOOT_BACKUP_DIR") or DATA_DIR / "backups").expanduser().resolve()
BACKUPS_KEPT = int(variable("TENFOOT_BACKUPS_KEPT") or 14)

LAN: bool = Env.parse_value(variable("TENFOOT_LAN"), bool)
HOST: str = "0.0.0.0" if LAN else variable("TENFOOT_HOST") or "127.0.0.1"
PORT = int(variable("TENFOOT_PORT") or 8000)
PUBLIC_URL: str = variable("TENFOOT_URL").rstrip("/")
REDIS_URL: str = variable("REDIS_URL")

DEBUG = False
SECRET_KEY = variable("TENFOOT_SECRET_KEY") or secret_key(DATA_DIR)

if HOST == "127.0.0.1":
    ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", urlsplit(PUBLIC_URL).hostname or "localhost"]
else:
    # A laptop's address changes from night to night. A forged Host header gains nothing here:
    # no mail is sent, and a link built from it is shown only to whoever sent it.
    ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "template_partials",
    "accounts",
    "jobs",
    "campaigns",
    "characters",
    "play",
    "workshop",
    "chronicle",
    "exchange",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "config.middleware.content_security_policy",
    "accounts.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.middleware.stay_signed_in",
    "campaigns.middleware.never_store",
    "campaigns.viewing.ViewAsMiddleware",
    "campaigns.repeats.answer_repeats",
    "campaigns.middleware.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "campaigns.templatetags.controls",
                "campaigns.templatetags.display",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates" / "jinja2"],
        "OPTIONS": {"environment": "config.jinja.environment", "undefined": StrictUndefined},
    },
]
FORM_RENDERER = "config.forms.Renderer"

DATABASES = {
    "default": {
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
        **database(variable("DATABASE_URL"), DATA_DIR),
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "accounts.sessions.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"

AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_USERNAME_CALLABLE = "accounts.signing_in.attempted_username"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True

SESSION_ENGINE = "accounts.sessions"
# Cookies ignore the port, so these names keep clear of other apps on the same computer.
SESSION_COOKIE_NAME = "tenfoot_session"
CSRF_COOKIE_NAME = "tenfoot_csrf"
SESSION_COOKIE_AGE = int(timedelta(days=365).total_seconds())
CSRF_FAILURE_VIEW = "config.views.csrf_failure"
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
# A LAN has no HTTPS, and a browser drops secure cookies without it.
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https://")
if SESSION_COOKIE_SECURE:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = SESSION_COOKIE_AGE
    # Whether a whole domain is HTTPS for ever is for its owner to say, and not for one app on it.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
CONTENT_SECURITY_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

JOBS_BELL = "config.celery.wake"
# A job whose worker has been silent for this long goes to another.
JOBS_LEASE_SECONDS = 30
DISCORD_API = "https://discord.com/api/v10"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "config.storage.StaticFiles"}}

LANGUAGE_CODE = "en-gb"
USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "config.logs.WithoutTokens", "fmt": "{asctime} {levelname} {message}", "style": "{"}
    },
    "filters": {"outages": {"()": "config.logs.OutagesInBrief"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["outages"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Their warnings are only of 404s and refusals.
    "loggers": {
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
        # It would log a webhook's address.
        "httpx": {"level": "WARNING"},
    },
}
