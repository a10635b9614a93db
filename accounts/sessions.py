"""Django's own sessions and sign-in. Every request makes these two queries, so they are precompiled."""

import json
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from database.outages import outage_behind
from database.precompiled import one, precompiled


@precompiled
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


@precompiled
def _user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)


@lru_cache(maxsize=1024)
def _verified(signed: str) -> str:
    """The row is read at each request, but its signature needs checking only once."""
    return json.dumps(db.SessionStore().decode(signed))


class SessionStore(db.SessionStore):
    _on_its_way: Callable[[], list[Session]] | None = None

    def decode(self, session_data: bytes | str) -> Any:
        return json.loads(_verified(session_data))

    def read_ahead(self) -> None:
        """Postgres can find the row while the other middleware runs."""
        if connection.connection is not None:
            with suppress(Error):  # Whatever needs the session will meet it again.
                self._on_its_way = self._ask_for_row()

    def _ask_for_row(self) -> Callable[[], list[Session]]:
        key = self.session_key or ""
        return _session.ahead(key) if key.isalnum() else lambda: []

    def _get_session_from_db(self) -> Session | None:
        rows = self._on_its_way or self._ask_for_row()
        self._on_its_way = None
        stored = one(rows())
        if stored and stored.expire_date > timezone.now():
            return stored
        self._session_key = None
        return None

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as failure:
            # Django takes any error for a sign-out. Its 400 would make a browser give up its request's key.
            if (error := failure.__context__) and outage_behind(error):
                raise error from error.__cause__
            raise


def end_sessions(user: User, *, but: str | None) -> None:
    """Django keeps no index of sessions by user, so this reads them all. It is rarely needed."""
    others = Session.objects.exclude(session_key=but).values_list("session_key", "session_data")
    decode = db.SessionStore().decode
    theirs = [key for key, signed in others if decode(signed).get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(session_key__in=theirs).delete()


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return one(_user(user_id))


@dataclass(frozen=True)
class SignIn:
    """What let a browser in, for a connection that outlasts the check."""

    user_id: int
    session_key: str = field(repr=False)
    password_hash: str = field(repr=False)

    @classmethod
    def of(cls, user: User | AnonymousUser, session: SessionStore) -> Self:
        assert isinstance(user, User)
        return cls(user.pk, session.session_key or "", user.password)


def lapsed(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """Those whose session has ended, or whose password has changed."""
    sessions = Session.objects.filter(pk__in=[each.session_key for each in sign_ins])
    keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    users = User.objects.filter(pk__in=[each.user_id for each in sign_ins])
    hashes = dict(users.values_list("pk", "password"))
    return {
        each
        for each in sign_ins
        if each.session_key not in keys or hashes.get(each.user_id) != each.password_hash
    }
