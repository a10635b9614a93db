"""Changing a campaign's house rules. Every change makes a new version, and none is ever lost."""

from collections.abc import Mapping
from typing import Any

from campaigns.edits import Edits
from campaigns.models import Campaign, Event
from campaigns.writes import Write, gm_change
from characters.levels import open_classic_account
from play.scene.requests import withdraw_all
from play.sessions.awards import require_nothing_owed
from rules.errors import Refused
from rules.house import files
from rules.house.cells import Path
from rules.house.differences import changes
from rules.house.editing import HouseRules
from workshop.happenings import RulesChanged

CHANGES_ON_A_CARD = 5


def house_rules_of(campaign: Campaign, version: int | None = None) -> HouseRules:
    """Version 0 is the standard, even for a demo that began with options of its own."""
    return HouseRules.of(type(campaign.rules), {} if version == 0 else campaign.house_rules_at(version))


def field_name(path: Path) -> str:
    return ".".join(path).replace(" ", "_")


def with_edits(house: HouseRules, edits: Edits) -> HouseRules:
    paths = {field_name(path): path for path in house.cells}
    if edits.typed.keys() - paths.keys():
        raise Refused("That table is no longer in the rules.")
    changed = edits.against({name: house.values[paths[name]] for name in edits.typed})
    return house.with_values({paths[name]: value for name, value in changed.items()})


@gm_change
def edit_cells(write: Write, *, edits: Edits) -> Event:
    return adopt(write, with_edits(house_rules_of(write.campaign), edits))


@gm_change
def add_class(write: Write, *, name: str, start_from: str) -> Event:
    return adopt(write, house_rules_of(write.campaign).with_class(name, start_from))


@gm_change
def remove_class(write: Write, *, name: str) -> Event:
    return adopt(write, house_rules_of(write.campaign).without_class(name))


@gm_change
def save_check(write: Write, *, check_id: str | None, check: Mapping[str, Any], seen: str) -> Event:
    """`seen` is the fingerprint of the check that the GM began from."""
    house = house_rules_of(write.campaign)
    Edits({"seen": check}, {"seen": seen}).against({"seen": house.checks.get(check_id or "")})
    return adopt(write, house.with_check(check_id, check, taken=_check_ids_ever_used(write.campaign)))


def _check_ids_ever_used(campaign: Campaign) -> set[str]:
    """None is given out again, so that a removed check's rolls and buttons never pass to a new one."""
    earlier = campaign.versions.values_list("house_rules__checks", flat=True)
    return {key for checks in (house_rules_of(campaign).checks, *earlier) for key in checks or ()}


@gm_change
def remove_check(write: Write, *, check_id: str) -> Event:
    return adopt(write, house_rules_of(write.campaign).with_check(check_id, None))


@gm_change
def revert(write: Write, *, version: int) -> Event:
    how = f"Back to version {version}." if version else "Back to the standard."
    return adopt(write, house_rules_of(write.campaign, version), how)


@gm_change
def import_file(write: Write, *, text: str) -> Event:
    return adopt(write, from_file(write.campaign, text), "From a file.")


def from_file(campaign: Campaign, text: str) -> HouseRules:
    theirs = files.read(text, type(campaign.rules))
    return theirs.in_place_of(house_rules_of(campaign), taken=_check_ids_ever_used(campaign))


def require_room_for_everyone(campaign: Campaign, house: HouseRules) -> None:
    """The retired and the dead keep their sheets, so those must still open too."""
    for character in campaign.characters.defer("notes"):
        if not character.fits(house.rules):
            raise Refused(
                f"These rules have no place for {character.name}, a {character.title.lower()}. "
                "Keep the class and level that they need, or delete the character first."
            )


def adopt(write: Write, new: HouseRules, how: str = "") -> Event:
    campaign, old = write.campaign, house_rules_of(write.campaign)
    moved = changes(old, new)
    if not moved:
        raise Refused("Nothing has changed.")
    require_room_for_everyone(campaign, new)
    advances_anew = old.rules.tables.advancement != new.rules.tables.advancement
    if advances_anew:
        require_nothing_owed(campaign)
    withdraw_all(write)  # Their buttons were made under the old rules, and their rolls may be gone.
    campaign.versions.get_or_create(number=campaign.rules_version, defaults={"house_rules": old.data})
    campaign.house_rules, campaign.rules_version = dict(new.data), campaign.rules_version + 1
    campaign.save(update_fields=["house_rules", "rules_version"])
    del campaign.rules
    news = RulesChanged(
        version=campaign.rules_version,
        how=how,
        changes=tuple(moved[:CHANGES_ON_A_CARD]),
        more=len(moved[CHANGES_ON_A_CARD:]),
    )
    summary = news.model_dump(mode="json", exclude={"version"})
    campaign.versions.create(
        number=news.version, house_rules=new.data, author=write.member.name, summary=summary
    )
    for character in campaign.characters.all() if advances_anew else ():
        open_classic_account(character)
    return write.record(news)
