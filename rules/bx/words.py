"""What each action is called, and what its outcomes mean at the table."""

from rules.actions import Barred, Outcome, Words
from rules.classic.attack import IN_GENERAL, OUTCOMES

OPEN_LOCKS = Words(
    "Open Locks",
    "Takes a turn, and you may try again. Double 1 snaps a pick. Good or poor tools are a modifier.",
    {
        "opened": Outcome("Opened", "The lock gives way.", "good"),
        "failed": Outcome("Still locked", "{name} can try again, at the cost of another turn.", "bad"),
        "tool_snapped": Outcome(
            "A pick snaps", "Double 1. {name} has {picks_left} left of that size.", "dire"
        ),
    },
    subject="Which lock",
    rules=(
        "Picks in a set of thieves’ tools, for each size of lock: {picks_of_each_size}. With none left of a "
        "size, there is no try.",
    ),
    in_general={"tool_snapped": "Double 1. {name} has one pick fewer of that size."},
)
FIND_TRAPS = Words(
    "Find Traps",
    "Takes a turn, and also finds secret doors. Only a thief can find a small trap, such as a needle.",
    {
        "found": Outcome("Found", "If anything is hidden here, {name} finds it.", "good"),
        "not_found": Outcome("Nothing found", "{name} turns up nothing, and may search again.", "bad"),
    },
    subject="Where",
    rules=(
        "Anyone has {search_in_6} in 6 to find a large trap or a secret door. A dwarf underground has "
        "{keen_search_in_6} in 6 for a large trap, and an elf the same for a secret door. A modifier moves "
        "only a thief’s skill roll.",
    ),
    rulings=(
        "The source names both Intelligence and Dexterity for this skill, so the GM may choose.",
        "Where a thief could use either the skill or the d6, they roll once, by whichever has the "
        "better odds.",
    ),
)
REMOVE_TRAPS = Words(
    "Remove Traps",
    "Takes a turn, and you may try again. Double 1 springs the trap.",
    {
        "removed": Outcome("Removed", "The trap is harmless now.", "good"),
        "failed": Outcome("Still armed", "{name} can try again, at the cost of another turn.", "bad"),
        "trap_sprung": Outcome("Trap sprung", "Double 1. It goes off under {name}’s hands.", "dire"),
    },
    subject="Which trap",
)
PICK_POCKETS = Words(
    "Pick Pockets",
    "Takes a round. Your level helps and the victim’s hinders; the odds shown are against a commoner.",
    {
        "lifted": Outcome("Lifted", "{name} has the goods, and nobody noticed.", "good"),
        "lifted_detected": Outcome("Lifted, but noticed", "{name} has the goods. The victim knows.", "mixed"),
        "failed": Outcome("Empty-handed", "{name} gets nothing, but nobody noticed.", "bad"),
        "caught": Outcome("Caught", "{name} gets nothing, and the victim knows.", "dire"),
    },
    subject="Whose pocket",
    rules=(
        "On 2d6, add your level and take off the victim’s level. Double 1, or a total of 2 or less, fails "
        "and is noticed. Any other failure passes unnoticed.",
        "A victim who is a thief then rolls their own Pick Pockets, to notice, with their Dexterity and the "
        "difference in level.",
    ),
    rulings=("A thief who notices the attempt does not undo the lift.",),
)
MOVE_SILENTLY = Words(
    "Move Silently",
    "A thief who succeeds cannot be heard. Anyone else moves quietly, and a listener rolls to hear.",
    {
        "silent": Outcome("Silent", "Only magic could hear {name}.", "good"),
        "quiet": Outcome("Unheard", "{name} is not silent, but quiet enough.", "mixed"),
        "heard": Outcome("Heard", "Someone hears {name} moving.", "bad"),
    },
    subject="Past whom",
    compared_as="unheard",
    rules=(
        "On a double 1 with 2d6, a thief is heard. After any other failure they still move quietly, and the "
        "listener rolls.",
        "The listener’s chance goes a step up for metal armour, and another for a noisy surface. The "
        "steps run "
        "from 1 in 6 to 5 in 6, then 7 in 8, 9 in 10 and 11 in 12.",
    ),
)
HIDE = Words(
    "Hide in Shadows",
    "You must keep still, so you never move silently as well. Anyone can hide fully out of view, unrolled.",
    {
        "unseen": Outcome("Unseen", "Only magic could find {name}.", "good"),
        "hidden_in_darkness": Outcome(
            "Hidden by the dark", "{name} stays hidden, unless something draws attention.", "mixed"
        ),
        "seen": Outcome("Seen", "{name} can be seen by anyone who looks.", "bad"),
    },
    subject="From whom",
    rules=(
        "On a double 1 with 2d6, a thief is seen. After any other failure, full darkness still hides a thief "
        "whom nobody saw "
        "go into it, though one who draws attention may face a Hear Noise roll.",
        "A halfling hides on {halfling_hides_in_6} in 6, or on {halfling_hides_in_woods} or less on "
        "a d100 in "
        "woods, with no modifier.",
    ),
)
CLIMB = Words(
    "Climb",
    "A sheer surface goes at half your encounter speed. One roll half way up, or several if it is tall.",
    {
        "climbed": Outcome("Climbed", "{name} climbs all {height_ft} ft.", "good"),
        "fell": Outcome("Fell", "{name} falls from {fell_from_ft} ft.", "dire"),
    },
    subject="What",
    rules=(
        "An ordinary surface needs no roll unless you hurry or are reckless. The first failure falls "
        "from that "
        "height. Anyone else climbs what the GM calls climbable, with an ability check under stress.",
    ),
    rulings=(
        "A climb of more than twice {climb_stretch_ft} ft is rolled every {climb_stretch_ft} ft, "
        "short of the top.",
    ),
    in_general={"climbed": "{name} reaches the top.", "fell": "{name} falls from the height of that roll."},
)
HEAR_NOISE = Words(
    "Hear Noise",
    "Roll low. It serves for noticing anything, and each point of modifier is one step better.",
    {
        "heard": Outcome("Heard", "If there is anything to notice, {name} does.", "good"),
        "nothing": Outcome("Nothing", "{name} notices nothing.", "bad"),
    },
    subject="Where",
    rules=("Thieves hear by their level, and others by their class. A great helm is a step worse.",),
)
READ_LANGUAGES = Words(
    "Read Languages",
    "Takes a turn, or more for a long text. Double 1 closes that text to you until your next level.",
    {
        "deciphered": Outcome("Deciphered", "{name} works out what it says.", "good"),
        "failed": Outcome("Not yet", "It makes no sense so far. {name} can try again.", "bad"),
        "stumped": Outcome(
            "Stumped", "Double 1. This text is beyond {name} until level {until_level}.", "dire"
        ),
    },
    subject="Which text",
    rules=(
        "From level {read_languages[from_level]}, on 2d6 and Intelligence, needing "
        "{read_languages[target]}+. It takes a turn for every {words_a_turn} words.",
    ),
    in_general={"stumped": "Double 1. The text is beyond {name} until their next level."},
    barred=Barred("is closed until level {until_level}", "Open it again"),
)
READ_MAGIC = Words(
    "Read Magic",
    "Casts from a magic-user’s scroll in a round. A failure backfires.",
    {
        "read": Outcome("Read", "The spell leaves the scroll as it should.", "good"),
        "backfired": Outcome("Backfired", "The spell goes wrong. The GM says how.", "dire"),
    },
    subject="Which scroll",
    rules=("From level {read_magic[from_level]}, on 2d6 and Intelligence, needing {read_magic[target]}+.",),
)
BACKSTAB = Words(
    "Backstab",
    "Unseen, unheard or with surprise: easier to hit, and far more damage. The odds are against AC 9.",
    OUTCOMES,
    subject="Whom",
    rules=(
        "Roll a d20, with {from_behind:+} for striking from behind, Dexterity and a magic weapon’s bonus. "
        "Damage is × {from_behind_times}, after Strength and magic. Bare hands do d{unarmed_die}.",
    ),
    in_general=IN_GENERAL,
)

# What the summaries say of double 1 and of levels does not hold for the percentile thief.
PERCENTILE_SUMMARIES = {
    "open_locks": "Takes a turn. Good or poor tools are a modifier, in percent.",
    "remove_traps": "Takes a turn, and you may try again.",
    "pick_pockets": "Takes a round. A victim of high level is harder. A 100 always fails, "
    "and more than twice the chance is noticed.",
}
PERCENTILE_RULES = {
    "pick_pockets": (
        "Each point of the victim’s level above {wary_above} takes {wary_percent} off the chance.",
    )
}
DOUBLE_ONES = ("tool_snapped", "trap_sprung")
