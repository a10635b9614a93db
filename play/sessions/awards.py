"""A character's XP for a session, by whichever method the campaign advances."""

from collections.abc import Sequence

from django.db.models import QuerySet

from campaigns.models import Campaign, GameSession
from characters import ledger
from characters.models import Character, LedgerEntry, Status
from play.models import Advancement
from rules import experience
from rules.errors import Refused
from rules.ruleset import AnyRuleset


def award_field(character_id: int) -> str:
    return f"award_{character_id}"


def award(session: GameSession, character: Character, amount: int) -> LedgerEntry:
    if ledger.standing(character).filter(kind=ledger.Kind.AWARD, session=session).exists():
        raise Refused(f"{character.name} has an award for this session. Undo it in their ledger first.")
    if character.counts_points:
        return ledger.post(character, ledger.Kind.AWARD, points=amount, session=session)
    return _award_with_a_roll(session, character, amount)


def unawarded_first(campaign: Campaign, number: int) -> list[Character]:
    """The party, led by those who can still be given an award for that session."""
    awards = LedgerEntry.objects.filter(kind=ledger.Kind.AWARD, session__number=number, reversal=None)
    awarded = set(awards.filter(session__campaign=campaign).values_list("character", flat=True))
    return sorted(campaign.characters.filter(status=Status.ACTIVE), key=lambda each: each.pk in awarded)


def _award_with_a_roll(session: GameSession, character: Character, quarters: int) -> LedgerEntry:
    """Each award, even of 0, comes with a roll to advance."""
    rules, field = character.campaign.rules, award_field(character.pk)
    if quarters not in rules.tables.awards:
        raise Refused("That is not an award that this campaign gives.", field=field)
    advancement = session.advancements.filter(character=character).first() or _next_roll(session, character)
    advancement.award = ledger.post(character, ledger.Kind.AWARD, quarters=quarters, session=session)
    advancement.save()
    return advancement.award


def _next_roll(session: GameSession, character: Character) -> Advancement:
    _put_away(character.advancements.all(), field=award_field(character.pk))
    advancement = Advancement(session=session, character=character)
    advancement.finished = advancement.is_at_the_top
    return advancement


def require_nothing_owed(campaign: Campaign) -> None:
    """Before a change of method, which would take a roll or an earned level out of reach."""
    for character in campaign.characters.defer("notes"):
        if character.level_is_due:
            raise Refused(
                f"{character} has earned level {character.level + 1}. Take it first.", field="advancement"
            )
    _put_away(Advancement.objects.filter(character__campaign=campaign), field="advancement")


def _put_away(advancements: QuerySet[Advancement], *, field: str) -> None:
    """Those that nobody can go on with lapse. One that is still owed is refused."""
    unfinished = advancements.filter(finished=False)
    for advancement in unfinished:
        if advancement.is_owed:
            raise Refused(
                f"{advancement.character} still has a roll to advance from session "
                f"{advancement.session.number}. Finish or pass it first.",
                field=field,
            )
    unfinished.update(finished=True)


def usual_award(rules: AnyRuleset) -> int:
    """In quarters: 1 XP, or the nearest to it that the house rules allow."""
    return int(min(rules.tables.awards, key=lambda quarters: abs(quarters - 4)))


def shares_of(total: int, party: Sequence[Character]) -> dict[Character, experience.Share]:
    if not party:
        return {}
    counts_as = party[0].campaign.rules.tables.retainer_counts_as
    shares = experience.shares(total, [_claim(each) for each in party], retainer_counts_as=counts_as)
    return dict(zip(party, shares, strict=True))


def _claim(character: Character) -> experience.Claim:
    rules, sheet = character.campaign.rules, character.as_sheet()
    # A level that is due and not yet taken was earned on another night.
    level = character.level
    while (needed := rules.xp_for_level(sheet, level + 1)) is not None and character.xp_points >= needed:
        level += 1
    too_far = rules.xp_for_level(sheet, level + 2)
    most = None if too_far is None else too_far - 1 - character.xp_points
    return experience.Claim(character.is_retainer, rules.xp_bonus_percent(sheet), most)
