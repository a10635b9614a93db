import pytest
from hypothesis import given
from hypothesis import strategies as st

from exchange.discord.messages import messages_of


@given(st.lists(st.tuples(st.text("ab 🎲", max_size=6), st.integers(0, 900)), max_size=8))
def test_lines_of_any_length_fit_into_messages_with_nothing_lost(parts):
    lines = [text * times for text, times in parts]

    messages = messages_of(lines)

    assert all(0 < len(message.encode("utf-16-le")) <= 4000 for message in messages)
    assert "".join("".join(messages).split()) == "".join("".join(lines).split())


def test_short_lines_share_a_message_and_are_not_broken():
    assert [message.count("\n") + 1 for message in messages_of(["x" * 99] * 30)] == [20, 10]


@pytest.mark.parametrize("whole", ["[the map of the keep](https://example.invalid/a_b)", "`a b c d e f g h`"])
def test_a_long_line_is_not_broken_inside_a_link_or_a_span_of_code(whole):
    assert messages_of(["word " * 398 + whole + " after"])[1] == f"{whole} after"


def test_a_block_of_code_that_fits_in_a_message_is_not_broken():
    block = ["```", *["#..#"] * 20, "```"]

    assert messages_of(["x" * 1950, *block]) == ["x" * 1950, "\n".join(block)]


@pytest.mark.parametrize("fence", ["```", "~~~"])
def test_a_longer_block_of_code_is_closed_and_opened_again(fence):
    rows = [f"  row {number:03} " + "#" * 30 for number in range(120)]

    messages = [each.splitlines() for each in messages_of([f"{fence}text", *rows, fence])]

    assert [(lines[0], lines[-1]) for lines in messages] == [("```text", "```")] * 3
    assert [row for lines in messages for row in lines[1:-1]] == rows
    assert all(len("\n".join(lines)) <= 2000 for lines in messages)
