"""Everything that is timed: each route of the URLconf, the API's operations, and the awkward shapes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any

from django.urls import URLPattern, URLResolver, get_resolver

from exchange.api import v1
from play.chat import actions as talk
from play.chat.events import LooseRoll
from play.rolls.subjects import key_of
from tools.benchmarks.ageing import RARE_WORD, repeat
from tools.benchmarks.preparations import PREPARATIONS, SHEETS, Preparation
from tools.benchmarks.stage import Stage

API = v1.__name__
SOCKET = "catch-up"
MISSED = 30
RULES_FILE = b'format = "tenfoot-house-rules"\nversion = 1\nruleset = "bx"\nrules.real_dice = true'

LEFT_OUT = {
    "api": "It only leads to the API's operations, which are timed.",
    "setup": "It answers only while there is no account, and so no campaign.",
    **dict.fromkeys(["hosting", "starters", "allow_to_start"], "It is the host's, and reads no campaign."),
    "rename_account": "It reads no campaign.",
    "give_back": "It does for each character what edit_identity does.",
    "edit_counter": "B/X has no counters. It writes one character's row.",
    "train": "B/X has no skill points. It posts one ledger entry, as adjust_xp does.",
    "give_skill_points": "As for train.",
    **dict.fromkeys(["download_log", "download_rolls", "download_xp"], "It is timed among the commands."),
}
NEVER_POSTED = dict.fromkeys(["sign_in", "sign_up", "account", "delete_account"], "It hashes a password.")
NEVER_POSTED["import_campaign"] = "It hands the file to a job, which does what the command does."
ONE_SEAT = {"restore_campaign": "gm", "take_seat": "player"}

TYPED: dict[str, Callable[[Stage], Mapping[str, object]]] = {
    "edit_notes": lambda _: {"notes": "I owe the guild 40 gp."},
    "edit_log": lambda _: {"log": "We went home.", "editor": "first", "revision": 1},
    "edit_gm_log": lambda _: {"gm_log": "They were followed.", "editor": "first", "revision": 1},
    "edit_recap": lambda _: {"text": "It was a rout."},
    "edit_identity": lambda _: {"name": "Wren the Bold"},
    "say": lambda _: {"line": "2d6+1"},
    "edit_saved_roll": lambda _: {"expression": "1d6"},
    "answer_with_dice": lambda _: {"faces": "12"},
    "apply_total": lambda it: {"character_ids": it.thief.pk},
    "name_foe": lambda it: {"foe": key_of(it.campaign.targets.earliest("pk"))},
    "reveal_rolls": lambda _: {"everything": "on"},
    "plan_session": lambda _: {"zone": "UTC"},
    "edit_panel": lambda _: {"real_dice": "on"},
    "edit_check": lambda _: {"name": "Hunt"},
    "add_monster": lambda _: {"hit_points": 9},
    "type_in_advancement": lambda _: {"first": 3, "second": 4},
    "delete_campaign": lambda it: {"name": it.campaign.name},
    "upload_rules": lambda _: {"file": upload("rules.toml", RULES_FILE)},
    "import_characters": lambda _: {"uploads": upload("party.csv", SHEETS)},
    "adjust_xp": lambda _: {"sign": 1},
    "load_demo": lambda _: {"ruleset": "bx"},
    "roll_action": lambda _: {"action": "open_locks"},
    "roll_dice": lambda _: {"expression": "2d6"},
    "award_xp": lambda _: {"amount": 1, "reason": "Mapped the caves"},
}
"""Over what the form comes with."""

SEARCHES: dict[str, Mapping[str, object]] = {
    "common word": {"q": "goblin"},
    "rare word": {"q": RARE_WORD},
    "two words, never together": {"q": "osric locks"},
    "rare outcome": {"outcome": "long_odds"},
    "two filters, never together": {"kind": "message", "outcome": "good"},
    "first session": {"session": 1},
}


def upload(name: str, content: bytes) -> BytesIO:
    file = BytesIO(content)
    file.name = name
    return file


@dataclass(frozen=True)
class Case:
    route: str
    arguments: Sequence[str] = ()
    urlconf: str | None = None
    method: str = "GET"
    """Or POST, or HTMX for a GET that a page makes."""
    seat: str = "gm"
    note: str = ""
    query: Mapping[str, object] = field(default_factory=dict)
    prepare: Preparation | None = None

    def __str__(self) -> str:
        return f"{self.method} {self.route}{self.note and f' ({self.note})'}, {self.seat}"


def _walk(patterns: Sequence[URLPattern | URLResolver], above: Sequence[str] = ()) -> Iterator[Case]:
    for each in patterns:
        arguments = (*above, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from _walk(each.url_patterns, arguments)
        else:
            yield Case(each.name or "", arguments, prepare=PREPARATIONS.get(each.name or ""))


def routes() -> list[Case]:
    """Where two share a name, the later has a note of the argument that tells them apart."""
    found: dict[tuple[str, str], Case] = {}
    for case in _walk(get_resolver().url_patterns):
        first = found.get((case.route, ""))
        note = " ".join(sorted({*case.arguments} ^ {*first.arguments})) if first else ""
        found[case.route, note] = replace(case, note=note)
    operations = (
        each for each in _walk(get_resolver(API).url_patterns) if each.route not in ("", "api-root")
    )
    return [*found.values(), *(replace(each, urlconf=API) for each in operations)]


def _hide_the_news(stage: Stage) -> None:
    """The GM's secret dice, one for each hundred events so far: 5,000 in the largest campaign."""
    secret = talk.say(stage.gm, line="1d6", whisper=True)
    repeat(secret, secret.number // 100)


def _first_session(stage: Stage) -> dict[str, Any]:
    return {"number": 1}


def _first_secret(stage: Stage) -> dict[str, Any]:
    return {"roll_id": stage.campaign.rolls.filter(released=False, voided=False).earliest("number").pk}


def _first_free_dice(stage: Stage) -> dict[str, Any]:
    return {"card": stage.campaign.events.filter(kind=LooseRoll.kind).earliest("number").card}


def _talk_all_night(stage: Stage) -> None:
    repeat(talk.say(stage.player, line="2d6"), 390)


def _awkward(plain: Mapping[str, Case]) -> Iterator[Case]:
    for note, query in SEARCHES.items():
        yield replace(plain["search"], note=note, query=query)
    for route in ("session", "recap", "get_session"):
        yield replace(plain[route], note="first session", prepare=_first_session)
    for route in ("release_roll", "void_roll"):
        yield replace(plain[route], method="POST", note="first session", prepare=_first_secret)
    yield replace(plain["void_loose_roll"], method="POST", note="first session", prepare=_first_free_dice)
    yield replace(plain["timeline"], note="a long night to index", prepare=_talk_all_night)
    for route in ("sessions", "timeline", "progress"):
        yield replace(plain[route], note="last page", query={"page": 9999})
    for route in ("sheet", "table"):
        yield replace(plain[route], note="between sessions", prepare=Stage.close)
    for route in ("sheet", "table", "session", "list_events", SOCKET):
        yield replace(plain[route], note="news hidden", prepare=_hide_the_news, seat="player")


def cases() -> list[Case]:
    """Many will turn out not to apply, as a POST to a page that has no form."""
    plain = [each for each in routes() if each.route not in LEFT_OUT]
    socket = Case(SOCKET, method="SOCKET")
    found = [
        replace(each, method=method)
        for each in plain
        for method in ("GET", "HTMX", "POST")
        if not (method == "POST" and each.route in NEVER_POSTED)
        and not (method == "HTMX" and (each.urlconf or "campaign_id" not in each.arguments))
    ]
    found += [socket, *_awkward({each.route: each for each in (*plain, socket) if not each.note})]
    from_both = (replace(each, seat=seat) for each in found for seat in dict.fromkeys([each.seat, "player"]))
    return [each for each in from_both if ONE_SEAT.get(each.route, each.seat) == each.seat]
