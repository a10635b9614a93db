"""Migrate, make 200 tables x 6 users with real database sessions, and print them as JSON."""

import json
import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
django.setup()
from app.models import Table
from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.core.management import call_command
from django.db import connection, transaction

call_command("migrate", verbosity=0)
out = []
with transaction.atomic():
    for t in range(200):
        table, keys = Table.objects.create(name=f"t{t}"), []
        for p in range(6):
            user = User.objects.create_user(f"t{t}p{p}")
            table.members.add(user)
            s = SessionStore()
            s.update(
                {
                    "_auth_user_id": str(user.pk),
                    "_auth_user_hash": user.get_session_auth_hash(),
                    "_auth_user_backend": "django.contrib.auth.backends.ModelBackend",
                }
            )
            s.set_expiry(365 * 86400)
            s.create()
            keys.append(s.session_key)
        seat = {"roll": "/roll", "form": {"table": table.pk, "label": "locks"}, "socket": f"/ws/{table.pk}"}
        out.append([seat | {"session": key} for key in keys])
connection.cursor().execute("ANALYZE")
print(json.dumps(out))
