import textwrap

import pytest
from hypothesis import given, strategies as st

from webfoot.corpus.wrapping import unwrap

PROSE = (
    "The harbour master met Dr. Ann Lowe of the Coastal Survey on Monday; they walked the length of the north pier."
    " Neither of them had seen the water so high in March. The gauge, which dates from 1921, has since been replaced."
)


@pytest.mark.parametrize(
    ("text", "width"), [*((PROSE, width) for width in (30, 40, 60, 72, 80, 120)), (PROSE.upper(), 66)], ids=range(7)
)
def test_wrapped_prose_becomes_one_line(text, width):
    assert unwrap(textwrap.fill(text, width, initial_indent="  ")) == [text]


@pytest.mark.parametrize(
    "lines",
    [
        ["apples", "ripe pears", "plums"],
        ["Ann Lowe", "12 Pier Road", "Whitby YO21 3PU"],
        ["Tides", PROSE, "Currents", PROSE],
        ["The tide rose at noon and covered the causeway.", "The ferry left late and came back after dark."],
        ["Council votes to rebuild the north pier next spring", "Ferry company raises its fares for a second year"],
        ["- the gauge on the north pier, which was replaced", "- the gauge on the south pier, which was not."],
        ["Station        High water      Low water    Range.", "north pier     12:04           18:20        4.2"],
    ],
)
def test_lines_that_their_author_ended_stay_apart(lines):
    assert unwrap("\n".join(lines)) == lines


@pytest.mark.parametrize(
    "heading",
    [
        "High water",
        "THE HIGHEST WATER THAT THE NORTH PIER HAS SEEN IN A HUNDRED YEARS",
        "## The highest water that the north pier has seen in a hundred years",
    ],
)
def test_a_heading_stays_apart_from_the_wrapped_text_below_it(heading):
    assert unwrap(f"{heading}\n{textwrap.fill(PROSE, 72)}") == [heading, PROSE]


def test_wrapped_list_items_are_joined_each_by_itself():
    items = [f"{number}. {PROSE}" for number in (1, 2)]
    assert unwrap("\n".join(textwrap.fill(item, 72, subsequent_indent="   ") for item in items)) == items


@given(st.lists(st.sampled_from([*PROSE.split(), "\n", "\n", "\n-", "\t", "\x0c", "»"])).map(" ".join))
def test_only_white_space_changes(text):
    lines = unwrap(text)
    assert " ".join(lines).split() == text.split()
    assert all(line and line == line.strip() and "\n" not in line for line in lines)
