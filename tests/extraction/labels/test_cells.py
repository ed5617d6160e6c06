from datetime import datetime, time

import pytest

from webfoot.extraction.labels.cells import choose_spellings, spellings
from webfoot.page import read_page


@pytest.mark.parametrize(
    ("cell", "shown", "original"),
    [
        (69, "General", "69.0"),
        ("69", "", "69.0"),
        ("69,5", "", "69.50"),
        (69.5, "General", "69,5"),
        (1.234, "General", "1.234"),
        (2134, "General", "02134"),
        (-5, "General", "−5"),
        (1299, '"$"#,##0.00', "$1,299.00"),
        (1299.5, "#,##0.00 [$€-40C]", "1 299,50 €"),
        ("$1,299.00", "", "$1299"),
        (0.35, "0%", "35%"),
        ("9.78014E+12", "", "9780141439518"),
        (datetime(2026, 8, 23), "m/d/yy", "23/08/2026"),
        ("8/23/2026", "", "August 23, 2026"),
        (45364, "General", "13 March 2024"),
        ("23.08.26", "", "2026-08-23"),
        (datetime(2027, 2, 27), "d-mmm", "Feb 27"),
        ("27-Feb", "", "Feb 27"),
        (datetime(2027, 10, 12), "d-mmm", "10-12"),
        ("4-Mar", "", "3/4"),
        (datetime(1998, 3, 1), "mmm-yy", "March 1998"),
        (time(18, 5), "h:mm", "6:05 pm"),
        ("6:42:00 AM", "", "6:42 am"),
    ],
)
def test_a_converted_cell_finds_its_original(cell, shown, original):
    assert spellings(cell, shown, read_page(f"<p>Rated 169 of 690<p>Here: {original}<p>End"))[0] == original


@pytest.mark.parametrize("cell", ["25", "Sunny", "Feb 27"])
def test_other_cells_stay_as_typed(cell):
    assert spellings(cell, "", read_page("<p>Sunny, 25.6 on Feb 27 or 27/2")) == [cell]


def test_the_column_settles_between_spellings():
    page = read_page("<p>12 reviews<p>12.00<p>7.50<p>3.99")
    assert choose_spellings([spellings(cell, "", page) for cell in (12, 7.5, 3.99)]) == ["12.00", "7.50", "3.99"]
