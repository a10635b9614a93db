import pytest
from hypothesis import given

from tests.life.bookkeeping import Bookkeeping
from tests.life.machine import RANDOM
from tests.play.evening import taken_back
from tests.properties import examples


@pytest.mark.parametrize("ruleset", ["bx", "bfrpg"])
@examples(1)
@given(random=RANDOM)
def test_coins_gear_and_wounds_add_up_through_any_order_of_corrections(db, dice, ruleset, random):
    moves = Bookkeeping.MOVES * 4
    with taken_back():
        books = Bookkeeping(ruleset, random)
        for move in random.sample(moves, len(moves)):
            move(books)
            books.check()

    # A run in which everything was refused would add up too.
    assert books.accepted.keys() >= {"land_blow", "release_roll", "shop", "import"}
    assert books.accepted["void_roll"] + books.accepted["undo_change"]
