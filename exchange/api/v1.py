"""Version 1, put together. This module is the URLconf that `gateway` consults."""

import logging
from functools import cache
from typing import Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, UnreadablePostError
from django.urls import path
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.operation import Operation
from ninja.parser import Parser
from pydantic_core import from_json

from accounts.rates import TooFast
from campaigns.writes import Forbidden
from database.outages import outage_behind
from exchange.api import reading, writing
from exchange.api.calls import Bearer
from exchange.api.errors import ApiError
from rules.errors import Refused, problem_in

ROOT = "/api/v1/"
LARGEST_BODY = 16 * 1024
DESCRIPTION = """\
For bots and overlays. Make a token on a campaign’s settings page, and send it in the header
`Authorization: Bearer <token>`. It acts from one seat, and is told only what that seat may know.

Each `POST` needs an `Idempotency-Key` header with a new random value. Sending the same request with the same
key again changes nothing more, and gets the first result.

Version 1 may gain operations, fields, kinds of event and error codes, so ignore any that you do not know.
Text that is meant for people may be reworded. Nothing else changes.
"""

logger = logging.getLogger(__name__)


class StrictJSON(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        if len(request.body) > LARGEST_BODY:
            raise RequestDataTooBig
        try:
            # Unlike `json.loads`, this turns away lone surrogates, which no database can store.
            return from_json(request.body, allow_inf_nan=False)
        except ValueError as error:
            raise ApiError("malformed", f"The body is not JSON: {error}.") from None


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def on_exception(self, request: HttpRequest, exc: Any) -> HttpResponse:
        return _as_api_error(exc).response()


def _as_api_error(error: Exception) -> ApiError:
    match error:
        case ApiError():
            return error
        case HttpError(__cause__=Exception() as cause):  # Ninja wraps whatever its parser raises.
            return _as_api_error(cause)
        case AuthenticationError():
            return ApiError("unauthorized", "Send a token that is in force, as “Authorization: Bearer …”.")
        case ValidationError(errors=[first, *_]):
            return _invalid(first["loc"], problem_in(first))
        case Forbidden():
            return ApiError("forbidden", str(error))
        case TooFast():
            return ApiError("too_fast", str(error))
        case Refused():
            return ApiError("refused", str(error))
        case Http404():
            return ApiError("not_found", "This campaign has no such thing.")
        case RequestDataTooBig():
            return ApiError("too_large", f"A body is at most {LARGEST_BODY:,} bytes.")
        case SuspiciousOperation() | UnreadablePostError():
            return ApiError("malformed", "The request cannot be read.")
    logger.error("A call to the API failed", exc_info=error)
    if outage := outage_behind(error):
        return ApiError(outage.code, str(outage))
    return ApiError("server_error", "Something went wrong on the server.")


def _invalid(place: tuple[str | int, ...], message: str) -> ApiError:
    # A place in the body begins with "body" and then the name of the operation's argument.
    field = ".".join(map(str, place[2:] if place[0] == "body" else place[1:]))
    if not field:
        return ApiError("invalid", "The body must be a JSON object.")
    return ApiError("invalid", message, field)


api = Api(
    title="Tenfoot API",
    version="1",
    description=DESCRIPTION,
    auth=Bearer(),
    parser=StrictJSON(),
    openapi_url=None,
)
api.add_router("", reading.router)
api.add_router("", writing.router)


@cache
def openapi_document() -> dict[str, Any]:
    return dict(api.get_openapi_schema(path_prefix=ROOT))


@require_safe
def openapi_json(request: HttpRequest) -> HttpResponse:
    return JsonResponse(openapi_document())


urlpatterns = [path(f"{ROOT[1:]}openapi.json", openapi_json), path(ROOT[1:], api.urls)]
