"""What each action is called, how it works, and what its outcomes mean at the table."""

from dataclasses import replace

from rules.actions import Barred, Outcome, Words
from rules.results import Result

RANKS = {
    "untrained": "Untrained",
    "nurse": "Wasteland nurse",
    "field_medic": "Wasteland field medic",
    "doctor": "Wasteland doctor",
    "pre_war_doctor": "Pre-war doctor",
}


def plain(name: str) -> Words:
    outcomes = {
        "success": Outcome("Success", "{name} manages it.", "good"),
        "failure": Outcome("Failure", "{name} does not manage it.", "bad"),
    }
    return Words(name, "A plain check: d100, at or under the skill.", outcomes, subject="What for")


EXPLOSIVES = replace(
    plain("Explosives"),
    summary="For throwing grenades, disarming mines, and building or defusing anything else that goes off.",
    rules=("Throwing at an unseen target is {unseen_target:+} to the skill.",),
)
SNEAK = Words(
    "Sneak",
    "Roll only at a real risk of being noticed, and again at each new one. It also serves for "
    "picking pockets.",
    {
        "success": Outcome("Unnoticed", "Nobody notices {name}.", "good"),
        "failure": Outcome("Noticed", "Someone notices {name}.", "bad"),
    },
    subject="Past whom",
    rules=(
        "Five risks call for a roll: picking a pocket; someone new arriving; someone looking toward a "
        "character who is only partly hidden; someone coming close; and keeping still for a long time.",
    ),
)
LOCKPICK = Words(
    "Lockpick",
    "Name the lock. Miss badly and it jams, for everyone, until its key turns up.",
    {
        "opened": Outcome("Opened", "The lock gives way.", "good"),
        "failed": Outcome("Still locked", "{name} can try again.", "bad"),
        "jammed": Outcome("Jammed", "Only its key will open it now.", "dire"),
    },
    subject="Which lock",
    rules=("The lock’s difficulty moves the skill. A roll more than {jams_beyond} above that jams it.",),
    barred=Barred("is jammed, until its key turns up", "Give the key"),
)
HACK = Words(
    "Hack",
    "Name the terminal, and roll Science. Miss badly and it locks down, until its password turns up.",
    {
        "opened": Outcome("Access granted", "{name} is in.", "good"),
        "failed": Outcome("Access denied", "{name} can try again.", "bad"),
        "jammed": Outcome("Locked down", "Only its password will do now.", "dire"),
    },
    subject="Which terminal",
    rules=(
        "The terminal’s difficulty moves the skill. A roll more than {jams_beyond} above that locks it down.",
    ),
    barred=Barred("is locked down, until its password turns up", "Give the password"),
)


def _deal(result: Result) -> str:
    return (
        f"They would settle at {result.details['suggests']:,} caps." if "suggests" in result.details else ""
    )


SPEECH = Words(
    "Speech",
    "Play it out first. Only someone who is unsure needs a roll; the others have made up their minds.",
    {
        "convinced": Outcome("Convinced", "{name} wins them over.", "good"),
        "unconvinced": Outcome(
            "Unconvinced", "With a better argument, the GM may allow {name} another try.", "bad"
        ),
    },
    subject="Whom",
    rules=(
        "In haggling, a success suggests the midpoint of offer and demand, rounded down. A failure "
        "leaves the offer.",
    ),
    rulings=("A failed check does not convince; we take the source’s saying so for a slip.",),
    elaborate=_deal,
    barred=Barred("has heard enough, unless the GM allows another try", "Allow another try"),
)
ATTACK = Words(
    "Attack",
    "Choose the weapon, the range and where to aim. Each shot uses a round of ammunition.",
    {
        "hit": Outcome("Hit", "{name} does {damage} damage.", "good"),
        "disarmed": Outcome("Disarmed", "{name} knocks the weapon away.", "good"),
        "miss": Outcome("Miss", "{name} misses.", "bad"),
    },
    subject="Whom",
    rules=(
        "Roll the weapon’s skill, moved by the aim and by the weapon’s own modifier for melee range, close "
        "range, mid range, long range or distant range. Damage is scaled by the aim and rounded up; then the "
        "target’s armour takes off its resistance.",
        "Melee and unarmed attacks ignore range, and add Strength to damage.",
    ),
    rulings=(
        "A disarm does no damage.",
        "In melee, aim changes the chance but not the damage, as in the author’s example with a knife. "
        "A campaign can choose otherwise.",
    ),
    in_general={"hit": "{name} does the weapon’s damage, less the target’s resistance."},
)
_BARTER = (
    "The percentage goes to the nearest 10, with halves rounded up. A campaign can choose exact percentages "
    "instead, or no barter, so that everything changes hands at its value."
)
BUY = Words(
    "Buy",
    "The better your Barter, the less you pay.",
    {"bought": Outcome("Bought", "{name} pays {price:,} caps.", "good")},
    subject="What to buy",
    rules=("The price is {asking_percent}% of the value, less 1% for each point of Barter.", _BARTER),
    rulings=("The price rounds up to a whole cap, in the vendor’s favour.",),
    in_general={"bought": "{name} pays the price, and the item goes on the sheet."},
)
SELL = Words(
    "Sell",
    "A vendor pays your Barter, as a percentage of its value.",
    {"sold": Outcome("Sold", "{name} gets {price:,} caps.", "good")},
    subject="To whom",
    rules=(_BARTER,),
    rulings=("The price rounds down to a whole cap, in the vendor’s favour.",),
    in_general={"sold": "{name} gets the price, and the item leaves the sheet."},
)
HEAL = Words(
    "Heal",
    "Restores your Medicine, as a percentage of what the item can, and uses it up.",
    {"healed": Outcome("Healed", "{name} restores {healed} hit points.", "good")},
    subject="Whom, if not yourself",
    rules=("The medic’s rank on the sheet is the GM’s guide to which procedures are possible.",),
    rulings=("Healing rounds up.",),
    in_general={"healed": "{name} restores hit points, up to as many as are missing."},
)
REPAIR = Words(
    "Repair Gear",
    "Breaks up one item to mend another like it. Their durability adds up, to your Repair at most.",
    {
        "repaired": Outcome(
            "Repaired", "{name} brings it to durability {durability}. The other is scrap.", "good"
        )
    },
    subject="",
    rules=("The GM applies wear, by editing the item, and decides what a worn item loses in effect.",),
    rulings=("Any ammunition in the one that is broken up moves to the one that is mended.",),
    in_general={"repaired": "{name} raises its durability. The other is scrap."},
)
