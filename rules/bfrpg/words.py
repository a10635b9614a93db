"""What each action is called, how it works, and what its outcomes mean at the table."""

from rules.actions import Barred, Outcome, Words
from rules.classic.attack import IN_GENERAL, OUTCOMES
from rules.results import ONE_TURN, Result

_NO_SECOND_RUSH = Barred(
    "cannot be rushed again. Take a turn over it", "Allow another rush", ends_with_success=True
)
_TRAP_FAILURES = {
    "needs_turn": Outcome("No quick way", "It holds against {name}, for now.", "bad"),
    "triggered": Outcome("Triggered", "A botch: the trap goes off.", "dire"),
    "beyond": Outcome("Beyond a thief", "This trap is no work for {name}’s hands.", "bad"),
    "needs_tools": Outcome("Needs tools", "{name} cannot work on it bare-handed.", "bad"),
}
_SEARCH = {
    "found": Outcome("Found", "If there is a trap within ten feet, {name} finds it.", "good"),
    "not_found": Outcome("Nothing found", "{name} notices no trap.", "bad"),
}
_HEARING = {
    "heard": Outcome("Heard", "If there is anything to hear, {name} hears it.", "good"),
    "nothing": Outcome("Nothing", "{name} hears nothing.", "bad"),
}


def _what_next(result: Result) -> str:
    if result.outcome != "needs_turn":
        return ""
    return (
        "The turn has passed, and another try takes another."
        if result.time == ONE_TURN
        else "It will take a full turn."
    )


OPEN_LOCKS = Words(
    "Open Locks",
    "Ten unbroken minutes with tools open any ordinary lock. In a hurry, or with no tools, you roll.",
    {
        "opened": Outcome("Opened", "The lock gives way.", "good"),
        "needs_turn": Outcome("No quick way", "It holds against {name}, for now.", "bad"),
        "needs_tools": Outcome("Needs tools", "It stays shut until {name} has proper tools.", "bad"),
    },
    subject="Which lock",
    rules=("For a lock that is out of the ordinary, the GM calls for a roll even from a careful thief.",),
    rulings=("After a failed rush, there is no second hurried try at the same lock.",),
    elaborate=_what_next,
    barred=Barred(
        "resisted. Take a turn over it, with tools",
        "Allow another try",
        ends_with_success=True,
    ),
)
FIND_TRAPS = Words(
    "Search for Traps",
    "A turn’s search finds any trap in a ten-foot area, and never sets it off.",
    _SEARCH,
    subject="Where",
)
NOTICE_TRAPS = Words(
    "Notice Traps",
    "When a thief comes within ten feet of a trap, the GM may roll the Traps column for them, unseen.",
    _SEARCH,
    subject="Where",
)
DISABLE_TRAP = Words(
    "Disable Trap",
    "Certain in a turn. In a round you roll, and a botch sets it off.",
    {"disabled": Outcome("Disabled", "The trap is harmless now.", "good"), **_TRAP_FAILURES},
    subject="Which trap",
    rules=("Some traps need tools. A magical one is beyond a thief altogether.",),
    rulings=("After a failed rush, there is no second hurried try at the same trap.",),
    elaborate=_what_next,
    barred=_NO_SECOND_RUSH,
)
RESET_TRAP = Words(
    "Reset Trap",
    "Arms a trap again, for whoever comes after you.",
    {"reset": Outcome("Reset", "The trap is ready for the next comer.", "good"), **_TRAP_FAILURES},
    subject="Which trap",
    rulings=("Resetting has the same bands and limits as disabling.",),
    elaborate=_what_next,
    barred=_NO_SECOND_RUSH,
)
PICK_POCKETS = Words(
    "Pick Pockets",
    "Also any sleight of hand. You can take a turn over it only where the GM allows, as with a sleeper.",
    {
        "lifted": Outcome("Lifted", "{name} manages it, and nobody notices.", "good"),
        "failed": Outcome("Empty-handed", "{name} gets nothing, but nobody notices.", "bad"),
        "no_chance": Outcome("No chance", "This one will not keep still for {name}’s slow hand.", "bad"),
        "noticed": Outcome("Noticed", "{name} gets nothing, and the victim knows.", "dire"),
    },
    subject="Whose pocket",
    rules=("A failure alerts the victim if it is a botch, or a 100.",),
)
MOVE_SILENTLY = Words(
    "Move Silently",
    "On a smooth floor, 40 ft in a turn (40 yards outdoors) is silent. A dash needs a roll.",
    {
        "silent": Outcome("Silent", "{name} makes no sound.", "good"),
        "heard": Outcome("Heard", "{name} makes a noise, and knows it.", "bad"),
    },
    subject="Past whom",
    rulings=("On a rough floor even a careful thief rolls.",),
)
LISTEN = Words(
    "Listen",
    "A turn at a door hears whatever there is to hear. A moment’s listening needs a roll.",
    _HEARING,
    "Where",
)
NOTICE_SOUNDS = Words(
    "Notice Sounds", "While a thief moves slowly, the GM may roll Listen for them, unseen.", _HEARING, "Where"
)
CLIMB = Words(
    "Climb Walls",
    "Your base rate in a turn is certain, overhangs and ceilings too. The same in a round needs a roll.",
    {
        "climbed": Outcome("Climbed", "{name} climbs all {distance_ft} ft.", "good"),
        "fell": Outcome("Fell", "{name} falls from {fell_from_ft} ft.", "dire"),
    },
    subject="What",
    rulings=("The height of a fall is rolled in tens of feet, up to the whole distance: a d4 for 40 ft.",),
    in_general={
        "climbed": "{name} covers the whole distance.",
        "fell": "{name} falls from part of the way up.",
    },
)
HIDE = Words(
    "Hide in Shadows",
    "Needs a real shadow. It is certain unless someone is aware of you, and you may try again each round.",
    {
        "hidden": Outcome("Hidden", "{name} melts into the shadows: +{ac_bonus} armour class.", "good"),
        "exposed": Outcome("Exposed", "{name} cannot hide this round.", "bad"),
    },
    subject="From whom",
    rules=(
        "A hidden thief has +{hidden_armour_bonus} armour class, even against darkvision, and may "
        "move through shadows that join. Attacking ends it. Hiding and striking can alternate, "
        "round after round.",
    ),
    in_general={"hidden": "{name} melts into the shadows, and is harder to hit."},
)
KEEP_STILL = Words(
    "Keep Still",
    "A halfling who does not move is hard to spot, and hardest in a forest.",
    {
        "unnoticed": Outcome("Unnoticed", "Nobody spots {name}.", "good"),
        "noticed": Outcome("Spotted", "{name} can be seen.", "bad"),
    },
    subject="From whom",
    rules=(
        "A halfling’s chance is {races[halfling][hide_in_forest]}% in a forest, and "
        "{races[halfling][hide_elsewhere]}% elsewhere.",
    ),
)
SNEAK_ATTACK = Words(
    "Sneak Attack",
    "In melee, from behind: a bonus to hit and far more damage. The odds shown are against no armour.",
    OUTCOMES,
    subject="Whom",
    rules=(
        "Roll a d20, with your attack bonus, Strength and {from_behind:+} for striking from behind. A magic "
        "weapon adds its bonus. Damage is × {from_behind_times}, and bare hands do d{unarmed_die}. Hit or "
        "miss, you are hidden no more.",
    ),
    in_general=IN_GENERAL,
)
