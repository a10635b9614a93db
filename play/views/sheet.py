from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.access import seat_or_404
from campaigns.pages import page
from characters.models import Character, LedgerEntry, Status
from characters.sheet_edits import purse
from characters.spells import spellbook
from characters.views.ledger import newest_first
from database.precompiled import precompiled
from play.rolls.bars import bars_on
from play.rolls.skills import offered_to, skills_of
from play.scene.clock import lights_for
from play.scene.overview import Scene
from play.scene.targets import aim_of
from play.sessions import stage

LEDGER_LINES_ON_A_SHEET = 6


@precompiled
def _hired_by(character_id: int) -> QuerySet[Character]:
    return Character.objects.filter(employer=character_id, status=Status.ACTIVE).defer("notes")


def _retainers(employer: Character) -> list[Character]:
    retainers = _hired_by(employer.pk)
    for retainer in retainers:
        retainer.employer, retainer.campaign = employer, employer.campaign
    return retainers


@precompiled
def _latest_entries(character_id: int) -> QuerySet[LedgerEntry]:
    return newest_first(character_id)[:LEDGER_LINES_ON_A_SHEET]


def sheet(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    seat = seat_or_404(request, campaign_id)
    characters, rules = seat.campaign.characters, seat.campaign.rules
    character = get_object_or_404(
        characters(manager="with_deleted").select_related("player").prefetch_related("items"), pk=character_id
    )
    if character.deleted_at:
        # It may have been open on someone's phone at the time.
        return redirect("departed" if character.answers_to(seat) else "table", campaign_id)
    mine, bars = character.answers_to(seat), bars_on(character)
    scene = Scene(seat)
    requests = [ask.request for ask, _ in scene.asks if ask.character_id == character_id]
    switchable = characters if seat.is_gm else characters.filter(player=seat)
    return page(
        request,
        seat,
        "play/sheet.html",
        character=character,
        mine=mine,
        can_roll=mine and character.is_active,
        others=switchable.filter(status=Status.ACTIVE).only("name", "player", "campaign"),
        skills=[each.answering(requests) for each in skills_of(character, offered_to(seat), bars)],
        scene=scene,
        aim=aim_of(character_id) if mine and scene.foes else None,
        lights=lights_for(character) if mine and character.is_active else {},
        retainers=_retainers(character),
        counters=_counters(character),
        has_shop=bool(rules.wares()),
        due=[character] if character.level_is_due else [],
        bars=bars,
        purse=purse(character),
        spellbook=spellbook(character).values(),
        casts=bool(rules.spell_list(character.as_sheet())),
        notes=character.notes if mine else "",
        entries=_latest_entries(character_id),
        turns=[turn for turn in stage.tonight(seat) if turn.advancement.character_id == character_id],
    )


def _counters(character: Character) -> dict[str, Any] | None:
    counters = character.campaign.rules.counters(character.as_sheet())
    if counters is None:
        return None
    rows = [(row, [character.marks.get(key, 0) for key in row.keys]) for row in counters.rows]
    return {"title": counters.title, "columns": counters.columns, "rows": rows, "advice": counters.advice}
