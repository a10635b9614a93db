"""Which column of a spreadsheet holds what."""

import re
from collections.abc import Mapping

from exchange.imports.readers.names import COINS, spellings, squashed
from rules.measures import ABILITIES

Row = Mapping[int, object]
"""The cells that hold something, by column from 0."""

_LONGEST = 60
_FIELDS = COINS | spellings(
    {
        **{key: f"{name.lower()} {key}score {name.lower()}score" for key, name in ABILITIES.items()},
        "character": "charactername char charname pc pcname hero adventurer",
        "name": "",
        "player": "playername playedby",
        "class": "characterclass classlevel classlvl raceclass",
        "race": "ancestry species kindred",
        "level": "lvl lv lev",
        "alignment": "align al",
        "favoured": "favored favouredskill favoredskill",
        "hp": "hps hitpoints hits health currenthp curhp currhp hpcurrent hpcur hpnow hpcurrentmax hpcurmax "
        "currenthitpoints hitpointscurrent",
        "max_hp": "hpmax maximumhp hpmaximum maxhitpoints hitpointsmax maximumhitpoints totalhp hptotal",
        "ac": "armourclass armorclass acaac",
        "dac": "descendingac acdescending",
        "aac": "ascendingac acascending",
        "xp": "exp experience experiencepoints classicxp currentxp totalxp xptotal xpcurrent",
        "advancement": "advancementxp advancementpoints advxp banked bankedxp xpbanked xpadvancement",
        "money": "coins cash purse wealth",
        "armour": "armor armourworn armorworn",
        "shield": "",
        "weapon": "weapons weapon1 weapon2 weapon3 meleeweapon meleeweapons missileweapon missileweapons "
        "rangedweapon rangedweapons",
        "gear": "equipment items inventory possessions magicitems ammo ammunition",
        "spells": "spellbook spellsknown",
        "notes": "note comments comment bio biography background description",
        "gm_notes": "gmnote dmnotes notesgm notesdm secrets secret refereenotes",
    }
)
_ASIDE = re.compile(r"[(\[][^()\[\]]*[)\]]")
_ASIDE_CHANGES_THE_MEANING = re.compile(
    r"next|needed|bonus|%|gm|dm|secret|private|temp|session", re.IGNORECASE
)


def fields_of(row: Row) -> dict[int, str] | None:
    """None unless this row is a header: it names the character, and a class, a level or an ability."""
    texts = {column: cell for column, cell in row.items() if isinstance(cell, str) and len(cell) <= _LONGEST}
    fields = {column: _FIELDS[key] for column, text in texts.items() if (key := squashed(text)) in _FIELDS}
    # A character can be a "PC" whose best score is "STR", but then numbers outnumber such words.
    if len(fields) <= sum(isinstance(cell, float) or str(cell).isdecimal() for cell in row.values()):
        return None
    plain = set(fields.values())
    for column, text in texts.items():
        # "STR (mod)" is the score, unless there is a plain STR too.
        field = _FIELDS.get(squashed(_ASIDE.sub("", text)))
        if field and field not in plain and not _ASIDE_CHANGES_THE_MEANING.search(text):
            fields.setdefault(column, field)
        elif squashed(text) == "max" and fields.get(column - 1) == "hp":
            fields[column] = "max_hp"
    found = set(fields.values())
    if not (found & {"name", "character"} and found & {"class", "level", *ABILITIES}):
        return None
    # Beside Character, Name is the player's.
    renamed = {"character": "name", "name": "player"} if "character" in found else {}
    return {column: renamed.get(field, field) for column, field in fields.items()}


def letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)
