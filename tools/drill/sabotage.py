"""Breaks guards from outside the product, to show that the drill notices."""

from collections.abc import Callable
from unittest.mock import patch

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

REPEATABLE = ("loose_roll", "sheet_changed", "sheet_shifted")


def forget_keys(view: View) -> View:
    from campaigns.models import Event
    from campaigns.writes import Actor

    def first_result(by: Actor) -> Event | None:
        # A constraint backs this guard, so the earlier event has to give its key up too. Only for
        # what can be done twice: a second release, say, would be refused, and play would stop.
        earlier = Event.objects.filter(actor=by.member, request_key=by.key)
        earlier.filter(Q(kind__in=REPEATABLE) | Q(kind="rolled", data__news="rolled")).update(
            request_key=None
        )
        return earlier.first()

    patch("campaigns.writes.first_result", first_result).start()
    return view


def answer_without_committing(view: View) -> View:
    def careless(request: HttpRequest) -> HttpResponse:
        if not request.path.endswith("/whisper/"):
            return view(request)
        with transaction.atomic():
            response = view(request)
            transaction.set_rollback(True)
        return response

    return careless


def show_players_the_gms_card(view: View) -> View:
    from campaigns.models import Audience
    from play.rolls.events import Rolled

    seen_by = Rolled.seen_by
    patch.object(Rolled, "seen_by", lambda rolled, audience: seen_by(rolled, Audience.GM)).start()
    return view


def skip_the_backlog(view: View) -> View:
    patch("campaigns.live.socket.bulletins_after", return_value=[]).start()
    return view


def double_xp(view: View) -> View:
    patch("characters.ledger.in_own_unit", lambda character, amount: {"quarters": 2 * amount}).start()
    return view


def drop_free_dice_from_discord(view: View) -> View:
    """For a server that runs its own jobs."""
    from exchange.discord.lines import line_of

    def forgetful(*args: object, **kwargs: bool) -> object:
        line = line_of(*args, **kwargs)  # type: ignore[arg-type]
        return None if line and "d6" in line[1] else line

    patch("exchange.discord.delivery.line_of", forgetful).start()
    return view


GUARDS = {
    "idempotency": forget_keys,
    "commit": answer_without_committing,
    "secrecy": show_players_the_gms_card,
    "catching-up": skip_the_backlog,
    "xp": double_xp,
    "discord": drop_free_dice_from_discord,
}


def middleware(view: View) -> View:
    for name in settings.BROKEN_GUARDS:  # type: ignore[misc]
        view = GUARDS[name](view)
    return view
