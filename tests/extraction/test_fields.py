import pytest
from extraction.forecasts import forecast

from webfoot.api.extraction import evaluate, learn
from webfoot.errors import WebfootError
from webfoot.extraction.rules import Rules

BULLETINS = [
    (".MONDAY...SUNNY. HIGH 60.\n.TONIGHT...WIND WEST. RAIN. LOW 41.\n", "MONDAY/SUNNY/60/", "TONIGHT/RAIN//41"),
    (".FRIDAY...FOG. WIND EAST. HIGH 55.\n.TONIGHT...CLEAR. LOW 30.\n", "FRIDAY/FOG/55/", "TONIGHT/CLEAR//30"),
    (".TODAY...COLDER. SNOW. HIGH IN THE 20S.\n.SUNDAY...HAZY. LOW NEAR 9.\n", "TODAY/SNOW/20S/", "SUNDAY/HAZY//9"),
]  # fmt: skip
EXAMPLES = [
    (text, [dict(zip(("day", "sky", "high", "low"), record.split("/"), strict=True)) for record in records])
    for text, *records in BULLETINS
]


@pytest.fixture(scope="module")
def rules():
    return learn(EXAMPLES, method="fields", domain="weather")


def test_semantic_classes_carry_a_definition_to_unseen_words(rules):
    assert rules.extract(".SATURDAY...WIND NORTH. DRIZZLE. HIGH 48.\n.TUESDAY...OVERCAST. LOW 7.\n") == [
        {"day": ".SATURDAY...", "sky": "DRIZZLE.", "high": "HIGH 48."},
        {"day": ".TUESDAY...", "sky": "OVERCAST.", "low": "LOW 7."},
    ]


def test_definitions_show_their_coverage_and_errors(rules):
    assert "(coverage 6, errors 0)" in rules.describe()
    assert "the class Weather_Condition -> sky" in rules.describe()


def test_explain_names_the_constraint_that_fails(rules):
    assert 'lacks "high"' in rules.explain(".MONDAY...SUNNY. MAX 60.\n")


def test_a_definition_can_be_edited(rules):
    edited = Rules.from_yaml(rules.to_yaml().replace("terms: [., high]", "terms: [MAX]"))
    assert edited.extract(".MONDAY...SUNNY. MAX 60.\n")[0]["high"] == "MAX 60."


def test_a_definition_of_an_unknown_slot_is_refused(rules):
    with pytest.raises(WebfootError, match="must extract one or more of the slots"):
        Rules.from_yaml(rules.to_yaml().replace("extract: [sky]", "extract: [skies]"))


def test_minimum_coverage_drops_rare_definitions():
    odd = (".MONDAY...AS BEFORE.\n.FRIDAY...WIND WEST.\n", [{"day": "MONDAY", "sky": "AS BEFORE"}])
    for least, found in (1, True), (2, False):
        rules = learn([*EXAMPLES, odd], method="fields", domain="weather", min_coverage=least, tolerance=0)
        assert any("sky" in record for record in rules.extract(odd[0])) is found


def test_two_pages_of_a_rigid_template_are_enough():
    rules = learn([forecast(0), forecast(1)], method="fields")
    for page, records in map(forecast, range(2, 8)):
        assert rules.extract(page) == records
    assert rules.extract("<p>Nothing here") == rules.extract("") == []


def test_a_row_too_long_for_one_segment_is_still_one_record():
    def wordy(number):
        page, records = forecast(number)
        return page.replace("Wind from the west", "Wind from the west " * 6), records

    page, records = wordy(2)
    assert learn([wordy(0), wordy(1)], method="fields").extract(page) == records


def test_one_record_a_page_gathers_its_segments_and_lists():
    def recipe(name, *items):
        page = f"<h1>{name}</h1><ul>{''.join(f'<li>{item}' for item in items)}</ul><p>Enjoy"
        return page, [{"name": name, "items": list(items)}]

    rules = learn([recipe("Soup", "leek", "salt"), recipe("Pie", "flour", "apple", "egg")], method="fields")
    page, records = recipe("Tea", "water")
    assert rules.extract(page) == records


def test_day_with_conditions_reaches_the_papers_figures(data):
    options = {"method": "fields", "domain": "weather", "concepts": [["day", "conditions"]], "repeats": 4}
    rows = evaluate(data / "weather/nws.jsonl.gz", **options)
    (row,) = [row for row in rows if (row["delimiters"], row["concept"]) == ("domain", "day, conditions")]
    assert row["recall"] >= 90
    assert row["precision"] >= 90
