"""Stock Django + Channels baseline. Loopback benchmark only: not for deployment."""

import os
from urllib.parse import urlsplit

POSTGRES = urlsplit(os.environ["DATABASE_URL"])
SECRET_KEY = "benchmark-only"
DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1"]
ROOT_URLCONF = "app.views"
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "channels",
    "app",
]
MIDDLEWARE = [  # the startproject list
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": "baseline",
        "USER": POSTGRES.username,
        "PASSWORD": POSTGRES.password,
        "HOST": POSTGRES.hostname,
        "PORT": POSTGRES.port,
        "OPTIONS": {"pool": {"min_size": 4, "max_size": 20}},
    }
}
CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.core.RedisChannelLayer",
        # redis-py 8 times reads out after 5 s by default, the same as channels-redis's blocking pop,
        # which kills quiet WebSockets. So socket_timeout has to be set. Its pool also raises past
        # 100 connections by default, which a few hundred sockets closing together reaches.
        "CONFIG": {
            "hosts": [{"address": os.environ["REDIS_URL"], "socket_timeout": None, "max_connections": 2000}]
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
USE_TZ = True
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"c": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["c"], "level": "WARNING"},
}
