from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions import middleware as sessions
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.sessions import SessionStore

View = Callable[[HttpRequest], HttpResponse]


class SessionMiddleware(sessions.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        session.read_ahead()

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        # Django deletes a cookie whose session it cannot find. If the database was lost, a restore brings
        # the session back, and a guest has no other way in. Signing out counts as a modification.
        if hasattr(request, "session") and not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


def stay_signed_in(get_response: View) -> View:
    """Renew a session once a month. A guest has no other way in, so theirs must not lapse while in use."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code >= 500:
            return response
        month = f"{timezone.now():%Y-%m}"
        session = request.session
        if session.accessed and SESSION_KEY in session and session.get("renewed") != month:
            session["renewed"] = month
        return response

    return middleware
