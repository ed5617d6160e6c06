import pickle
from datetime import date
from html import escape

import pytest
from extraction.forecasts import forecast
from hypothesis import given, settings, strategies as st

from webfoot.api.extraction import extract_all, learn, load_rules
from webfoot.errors import WebfootError
from webfoot.extraction.rules import METHODS, Rules
from webfoot.page import read_page

PAGE, RECORDS = forecast(2)


@pytest.fixture(scope="module", params=METHODS)
def rules(request):
    return learn([forecast(0), forecast(1)], method=request.param, domain="weather")


def test_a_page_may_be_text_bytes_or_read(rules):
    assert rules.extract(PAGE) == rules.extract(PAGE.encode()) == rules.extract(read_page(PAGE)) == RECORDS


def test_saved_rules_hold_all_that_they_need(rules, tmp_path):
    rules.save(tmp_path / "rules.yaml")
    for again in load_rules(tmp_path / "rules.yaml"), pickle.loads(pickle.dumps(rules)):
        assert again.to_yaml() == rules.to_yaml()
        assert again.extract(PAGE, details=True) == rules.extract(PAGE, details=True)
        assert "Weekday" in again.domain.classes("monday")


WORDS = st.sampled_from(
    ["no", "null", "1e3", "010", "~", "*a", "a: b", "'", "é", "{Day}", "<b", "2024-01-01", "-", "="]
)


@settings(max_examples=25)
@given(st.lists(WORDS, min_size=4, max_size=4), st.sampled_from(METHODS))
def test_rules_survive_their_file_whatever_the_words(words, method):
    slot, before, value, after = words
    pages = [f"<p>{escape(before)} <b>{escape(value)} x{n}</b> {escape(after)}<p>End" for n in range(3)]
    learned = learn([(pages[n], [{slot: f"{value} x{n}"}]) for n in (0, 1)], method=method)
    found = Rules.from_yaml(learned.to_yaml()).extract(pages[2], details=True)
    assert found == learned.extract(pages[2], details=True)
    assert list(found[0]) == [slot]


def test_details_give_position_rule_confidence_and_reading(rules):
    high = rules.extract(PAGE, details=True)[1]["high"]
    assert read_page(PAGE).text[high["start"] : high["end"]] == high["text"] == RECORDS[1]["high"]
    assert (high["type"], high["number"], high["origin"]) == ("number", float(high["text"]), "text")
    assert high["rule"]
    assert 0.5 < high["confidence"] <= 1


def test_typed_readings_stand_beside_their_slots():
    def offer(price, day):
        return f"<p><b>{price}</b><p><i>{day}</i>", [{"price": price, "until": day}]

    rules = learn([offer("3,50 €", "25/12/2024"), offer("12 €", "13/01/2025")], method="fields")
    page, (record,) = offer("1.200 €", "01/02/2025")
    typed = {"price_number": 1200, "price_currency": "€", "until_date": date(2025, 2, 1)}
    assert rules.extract(page, typed=True) == [record | typed]


def test_a_slot_that_fills_much_less_than_in_training_is_reported(rules, caplog):
    pages = [forecast(number)[0] for number in range(2, 6)]
    list(extract_all(rules, pages))
    assert "in training" not in caplog.text
    list(extract_all(rules, [page.replace("<h1>", "<!--").replace("</h1>", "-->") for page in pages]))
    assert '"place" is filled in 0% of records, against 100% in training. The site may have changed' in caplog.text
    list(extract_all(rules, ["<p>Moved"] * 3))
    assert "0 of 3 pages gave records" in caplog.text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 2", "version:", "does not say its version"),
        ("version: 2", "version: 3", "Upgrade webfoot"),
        ("format: webfoot-rules", "", "not a file of rules"),
        ("method: ", "method: no", "is not a method"),
        ("\nrules:", "\nrulez:", 'the key "rulez" is none of'),
        ("type: number", "type: integer", 'the type "integer"'),
        ("pages: 2", "pages: !!python/object/apply:os.getpid []", "not valid YAML"),
        ("pages: 2", "pages: two", "Undo the edit"),
    ],
)
def test_a_faulty_edit_is_refused_with_its_cause(rules, old, new, message):
    with pytest.raises(WebfootError, match=message):
        Rules.from_yaml(rules.to_yaml().replace(old, new, 1))


def test_no_line_can_be_lost_with_a_traceback(rules):
    lines = rules.to_yaml().splitlines()
    refused = 0
    for number in range(min(len(lines), 60)):
        try:
            damaged = Rules.from_yaml("\n".join(lines[:number] + lines[number + 1 :]))
        except WebfootError:
            refused += 1
        else:
            damaged.extract(PAGE, typed=True)
    assert refused


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    (tmp_path / "rules.yaml").write_bytes(b"#" * (9 << 20))
    with pytest.raises(WebfootError, match="limit of 8 MB"):
        load_rules(tmp_path / "rules.yaml")
