"""What each activity is called, how it works, and what its bands mean at the table."""

from dataclasses import replace

from rules.actions import Outcome, Words
from rules.results import Result

_FREE = "{name} strikes before the defender can react; the fight starts in the next second."
_FIRST_SECOND = (
    "{name} strikes in the first second{how}. The defender may use initiative to parry or strike back."
)
_TURNED = Outcome("Faced", "The defender has time to turn. An ordinary round of melee begins.", "dire")
_REVEALED = "Afterwards the thief is revealed, and must hide again before another such attack."
_D20 = (
    "These characters fight with a d20, so each full {throws[per_point_to_hit]} points of attack bonus, "
    "or of dodge lost, is +1 to hit. The attack’s card shows that as “The throw”."
)
_IN_REACH = "Undetected, and within reach"
_UNSEEN_OR_CROWD = "Hidden, in a crowd or in conversation"


def _first_second(how: str) -> str:
    return _FIRST_SECOND.replace("{how}", how)


def _edge(result: Result) -> str:
    told = [f"Dodge left: {result.details['dodge']}."]
    if bonus := result.details.get("attack_bonus"):
        told.append(f"Attack bonus: {bonus}.")
    if to_hit := result.details["to_hit"]:
        told.append(f"In all, that is +{to_hit} to hit.")
    return " ".join(told)


def _shot(result: Result) -> str:
    if not result.success:
        return _edge(result)
    free = result.details["free_attack"]
    when = "It is a free shot, before any fight starts." if free else "The shot keeps its place in the round."
    return f"{when} {_edge(result)}"


FROM_BEHIND = Words(
    "Attack from Behind",
    "The lower the throw, the less the defender can do about it.",
    {
        "success": Outcome("Surprised", _FREE, "good"),
        "failure_1": Outcome("Alerted, too late", _FREE, "mixed"),
        "failure_2": Outcome("Alerted, back turned", _first_second(", at the back"), "bad"),
        "failure_3": Outcome("Alerted, turning", _first_second(", as the defender turns"), "bad"),
        "failure_4": Outcome("Alerted, side on", _first_second(", at the side"), "bad"),
        "failure_5": _TURNED,
    },
    subject="Whom",
    conditions=_IN_REACH,
    rules=(
        "A surprised defender has no dodge, but for what magic gives. Each point that the throw is below "
        "{throws[bonus_below][attack_from_behind]} is a point of attack bonus.",
        _REVEALED,
    ),
    rulings=(_D20,),
    elaborate=_edge,
)
FROM_SIDE = Words(
    "Attack from the Side",
    "Harder than from behind, and a failure costs the defender less.",
    {
        "success": Outcome("Surprised", _FREE, "good"),
        "failure_1": Outcome("Alerted, too late", _FREE, "mixed"),
        "failure_2": Outcome("Alerted, side on", _first_second(", at the side"), "bad"),
        "failure_3": Outcome("Alerted, turning", _first_second(", as the defender turns"), "bad"),
        "failure_4": _TURNED,
    },
    subject="Whom",
    conditions=_IN_REACH,
    rules=(
        "Each point that the throw is below {throws[bonus_below][attack_from_side]} is a point of "
        "attack bonus.",
        _REVEALED,
    ),
    rulings=("The best result strikes the side, like the others; we take the source’s “rear” for a slip.",),
    elaborate=_edge,
)
BY_SURPRISE = Words(
    "Attack by Surprise",
    "With a melee weapon, where the defender is bound to see it coming, as from the front.",
    {
        "success": Outcome("First to strike", _first_second(""), "good"),
        "failure_1": Outcome("Alerted", "An ordinary round of melee begins.", "bad"),
    },
    subject="Whom",
    conditions=_IN_REACH,
    rules=(
        "The attack is never free, and dodge is unaffected. Each point that the throw is below "
        "{throws[bonus_below][attack_by_surprise]} is a point of attack bonus.",
        _REVEALED,
    ),
    elaborate=_edge,
)
SNIPE = Words(
    "Snipe",
    "Each point that the throw is below 0 takes a point from the target’s ranged dodge.",
    {
        "success": Outcome("Unawares", "{name} has the drop on the target.", "good"),
        "failure_1": Outcome("Alerted", "The target is ready, and it is an ordinary shot.", "bad"),
    },
    subject="Whom",
    conditions="Thrown or ranged weapon; unaware target",
    rulings=("Against a target already in melee the shot is not free: it keeps its place in the round.",),
    elaborate=_shot,
)
PICKPOCKET = Words(
    "Pickpocket",
    "The GM says what you feel, and you choose what to take. Its weight is added to a throw you never see.",
    {
        "success": Outcome("Lifted", "{name} gets away with it, unnoticed.", "good"),
        "failure_1": Outcome("Empty-handed", "{name} gets nothing, but nobody notices.", "bad"),
        "failure_2": Outcome("Lifted, but noticed", "{name} has the goods. The victim knows.", "mixed"),
        "failure_3": Outcome("Noticed", "{name} gets nothing, and the victim knows.", "dire"),
        "failure_4": Outcome("Caught", "{name}’s hand is still in the pocket.", "dire"),
    },
    subject="Whose pocket",
    conditions=_UNSEEN_OR_CROWD,
    rules=(
        "After a success the weight taken is added, and the ladder is read once more. A first throw that "
        "fails adds no weight, so a thief who is noticed too late may take any amount.",
    ),
    rulings=("A thief who chooses to take nothing comes away empty-handed, and earns no Plus.",),
)

_CUT = {
    "failure_1": "No cut is made.",
    "failure_2": "The cut is made, but nothing is grabbed.",
    "failure_3": "The victim feels the cut being made.",
    "failure_4": "The victim sees the blade before it cuts.",
}
_GRAB = {
    "failure_1": "The cut is made, but nothing falls out.",
    "failure_2": "The goods are in hand by then.",
    "failure_3": "The victim sees the grab, and keeps the goods.",
    "failure_4": "The victim feels the goods falling.",
}


def _purse(result: Result) -> str:
    what = (_CUT if result.details["stage"] == "cut" else _GRAB).get(result.outcome, "")
    return f"It was more than the throw allowed. {what}" if result.details["overreached"] else what


CUTPURSE = Words(
    "Cutpurse",
    "Declare the cut and the grab, then throw for each. Asking for more than a throw allows gets you "
    "noticed.",
    {
        "success": Outcome("Clean cut", "{name} has the goods, unnoticed.", "good"),
        "failure_1": Outcome("Empty-handed", "Nobody notices {name}.", "bad"),
        "failure_2": Outcome("Noticed afterwards", "The victim knows, a moment late.", "mixed"),
        "failure_3": Outcome("Noticed in the act", "{name} gets nothing.", "dire"),
        "failure_4": Outcome("Noticed at once", "{name} gets nothing.", "dire"),
    },
    subject="Whose purse",
    conditions=f"A blade. {_UNSEEN_OR_CROWD}; in melee, a hit too",
    rules=(
        "A bare success allows an inch of cut, or {throws[weight_per_inch]} weight of grab, and each full "
        "{throws[per_inch]} points lower allows as much again. The grab is thrown only after a good cut.",
        "Whether the cut is long enough for the goods is the GM’s call. The two throws earn one Plus.",
    ),
    elaborate=_purse,
)
_SPOTTED = {
    "failure_1": Outcome("Seen by watchers", "Anyone watching it sees {name}.", "bad"),
    "failure_2": Outcome("Seen by glancers", "Even someone keeping half a watch sees {name}.", "bad"),
    "failure_3": Outcome("Seen by all", "Even those looking elsewhere notice {name}.", "dire"),
}
FILCH = Words(
    "Filch",
    "Steals something, or someone, in plain sight. The bigger it is, the lower you must throw.",
    {"success": Outcome("Filched", "It is gone, and nobody saw {name} take it.", "good"), **_SPOTTED},
    subject="What",
    conditions="Usually hidden, and able to move it",
    rules=(
        "Each step of size moves the whole ladder down by {throws[per_size]}. Leaving a substitute "
        "is a second "
        "throw, which can earn a second Plus.",
        "To kidnap: attack from behind, stun the victim (the GM’s call), then filch them.",
    ),
)
SUBSTITUTE = replace(
    FILCH,
    name="Leave a Substitute",
    summary="After a filch, a second throw on the same ladder puts something in its place.",
    outcomes={
        "success": Outcome("Swapped", "The substitute is in place, and nobody saw.", "good"),
        **_SPOTTED,
    },
)
STREET = Words(
    "Street Encounter",
    "In a crowded street, the GM may roll unseen for an attempt on anyone’s purse. A likely victim "
    "has worse odds.",
    {
        "attempt": Outcome("A thief moves in", "A pickpocket or cutpurse tries for {name}.", "dire"),
        "none": Outcome("Left alone", "Nobody tries for {name}’s purse.", "good"),
    },
    subject="Where",
)
