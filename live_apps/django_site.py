"""The set-up that the Django apps share. It runs in an app's own interpreter."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.core.servers import basehttp

from live_apps.offline import stay_offline

HOST = "127.0.0.1"
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
CONTEXT_PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]

Settings = dict[str, Any]


def run(
    own_settings: Callable[[Path], Settings], routes: Callable[[], list[Any]], seed: Callable[[], None]
) -> None:
    """Carry out the command line: `seed DATA` or `serve DATA PORT`."""
    stay_offline()
    command, data = sys.argv[1], Path(sys.argv[2])
    settings.configure(**_common_settings(data) | own_settings(data))
    django.setup()
    # Routes import models, so they can be made only now.
    settings.ROOT_URLCONF = tuple(routes())
    if command == "seed":
        call_command("migrate", verbosity=0)
        seed()
    else:
        basehttp.run(HOST, int(sys.argv[3]), StaticFilesHandler(WSGIHandler()), threading=True)


def _common_settings(data: Path) -> Settings:
    return {
        "ALLOWED_HOSTS": [HOST, "localhost"],
        "DATABASES": {
            "default": {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": data / "site.db",
                # Two requests that write at once then take turns, where one would fail.
                "OPTIONS": {"transaction_mode": "IMMEDIATE", "init_command": "PRAGMA synchronous = OFF"},
            }
        },
        "EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend",
        "MIDDLEWARE": MIDDLEWARE,
        "PASSWORD_HASHERS": ["django.contrib.auth.hashers.MD5PasswordHasher"],
        "SECRET_KEY": "for tests on loopback only",
        "SITE_ID": 1,
        "STATIC_URL": "/static/",
        "TIME_ZONE": "UTC",
    }
