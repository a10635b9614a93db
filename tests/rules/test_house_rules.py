from fractions import Fraction

import pytest

from rules.catalogue import ruleset_for
from rules.errors import Refused


def chance_to_open_a_lock(rules):
    action = rules.action("open_locks")
    return action.odds(action.facts.read({}), rules.tables).success


def test_an_override_moves_one_number_for_one_campaign():
    standard = ruleset_for("bx")
    assert chance_to_open_a_lock(standard) == Fraction(1, 12)

    house = ruleset_for("bx", {"thief": {"1": {"other": 7}}})

    assert chance_to_open_a_lock(house) == Fraction(7, 12)
    assert house.tables.thief[1].favoured == 10
    assert chance_to_open_a_lock(ruleset_for("bx")) == Fraction(1, 12)


def test_an_override_changes_who_sees_an_action():
    house = ruleset_for("bx", {"visibility": {"open_locks": "blind"}})

    assert house.action("open_locks").visibility(house.tables) == "blind"
    assert house.action("climb").visibility(house.tables) == "open"


@pytest.mark.parametrize(
    ("house_rules", "cause"),
    [
        ({"theif": {}}, "Unknown key 'theif'"),
        ({"thief": {"1": {"other": "easy"}}}, "thief.1.other"),
        ({"thief": {"20": {"favoured": 2, "other": 2, "climb": 2, "hear_noise_in_6": 5}}}, "every level"),
        ({"classes": {"thief": {"max_level": 15}}}, "every level"),
        ({"classes": {"thief": {"hit_die": 0}}}, "hit_die"),
        ({"classes": {"thief": {"kit": ["jetpack"]}}}, "jetpack"),
        ({"classes": {"thief": {"spell_list": "bard"}}}, "bard"),
        ({"classes": {"thief": {"levels": {"1": {"saves": {"taxes": 3}}}}}}, "The saves are"),
        ({"equipment": {"leather": {"armour_class": 12}}}, "Armour class .* 9 or less"),
        ({"equipment": {"rope": {"quantity": -1}}}, "quantity"),
        ({"visibility": {"open_locks": "murky"}}, "visibility.open_locks"),
        ({"visibility": {"open_doors": "blind"}}, "open_doors"),
        ({"awards": []}, "awards"),
        ({"awards": [-4]}, "awards"),
    ],
)
def test_a_bad_override_is_refused_with_its_cause(house_rules, cause):
    with pytest.raises(Refused, match=cause):
        ruleset_for("bx", house_rules)
