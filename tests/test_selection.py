import datetime

import pytest

from webfoot.errors import UsageError
from webfoot.selection import Selection


def test_a_language_tag_selects_its_language():
    assert Selection.of(only_lang=["fr-FR", "EN_us"]).langs == ("fr", "en")


def test_a_year_may_be_a_number():
    assert Selection.of(since=2024).since == datetime.date(2024, 1, 1)


@pytest.mark.parametrize("options", [{"only_lang": "french"}, {"since": "2025", "until": "2024"}], ids=str)
def test_what_could_select_nothing_is_refused(options):
    with pytest.raises(UsageError):
        Selection.of(**options)
