import pytest
from hypothesis.stateful import run_state_machine_as_test

from rules.catalogue import RULESETS
from tests.life.advancement import Career
from tests.properties import examples


@pytest.mark.parametrize("ruleset", RULESETS)
def test_xp_and_levels_hold_through_any_order_of_corrections(db, dice, ruleset):
    machine = type("Career", (Career,), {"ruleset": ruleset})

    run_state_machine_as_test(machine, settings=examples(1, stateful_step_count=30))
