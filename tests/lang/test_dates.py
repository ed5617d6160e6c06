from datetime import date

import pytest

from webfoot.lang.dates import MONTHS, first_date, read_date


@pytest.mark.parametrize(
    "text",
    [
        "March 14th, 2019", "14\xa0mars\xa02019", "14. März 2019", "14 de marzo del 2019", "14 marzo 2019",
        "14 de março de 2019", "14 mrt. 2019", "14. marts 2019", "den 14:e mars 2019", "14 marca 2019 r.",
        "14 марта 2019 г.", "2019年3月14日", "2019 年 03 月 14 日", "14. 3. 2019", "20190314", "2019-03-14T23:30:00Z",
    ],
)  # fmt: skip
def test_a_value_and_a_byline_are_read_alike_in_every_language(text):
    assert read_date(text, None) == first_date(text) == date(2019, 3, 14)


def test_dots_put_the_day_first_unless_the_site_does_not():
    assert read_date("01.02.2024", None) == date(2024, 2, 1)
    assert read_date("01.02.2024", "month-first") == date(2024, 1, 2)


@pytest.mark.parametrize("text", ["Version 1.2.20, © 2019", "1709010100", "2001010100", "5 jui 2019"])
def test_versions_and_unix_times_are_no_dates(text):
    assert first_date(text) is None


def test_a_lookalike_is_a_month_only_in_a_date():
    assert "list" not in MONTHS
    assert read_date("3 list. 2019", None) == date(2019, 11, 3)
