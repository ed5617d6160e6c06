import pytest
from extraction.labelling import example

from webfoot.errors import WebfootError
from webfoot.extraction.labels.alignment import locate


def located_text(content, value):
    one = example(content, [{"slot": value}])
    ((spot,),) = locate([one])[0].records[0].values()
    return one.page.text[spot.start : spot.end]


@pytest.mark.parametrize(
    ("shown", "typed"),
    [
        ("Mostly Sunny", "MOSTLY  sunny"),
        ("L’été “indien”", 'l\'été "indien"'),
        ("10 – 12 °C", "10-12°C"),
        ("Straße", "STRASSE"),
        ("Cafe\u0301", "Café"),
        ("½ cup", "1⁄2 cup"),
    ],
)
def test_a_label_matches_whatever_its_case_spacing_or_quotes(shown, typed):
    assert located_text(f"<p>Before: {shown}, after</p>", typed) == shown


def test_a_value_may_span_elements_and_lines():
    assert located_text("<p><b>Light</b> rain<br>later</p>", "Light rain later") == "Light rain\nlater"


def test_a_value_in_an_unspaced_script_is_found_inside_its_sentence():
    assert located_text("<p>今日の東京は晴れです</p>", "東京") == "東京"


def test_a_value_that_is_not_there_names_the_place_and_the_nearest_text():
    with pytest.raises(WebfootError) as error:
        locate([example("<p>Today: Sunny, 72 and dry</p>", [{"sky": "Sunny, 71"}], "nyc.html")])
    assert 'labels.csv, row 2: "Sunny, 71" is not on page nyc.html. The nearest text is "Sunny, 72".' in str(
        error.value
    )


def test_a_value_that_cuts_a_word_is_left_out_and_pointed_out():
    (page,) = locate([example("<p>Talk by Mel Siegel</p>", [{"speaker": "Mel Siege"}])])
    assert page.records == [{}]
    assert "inside a word" in page.doubts[0].message


def test_one_spelling_of_an_answer_is_enough():
    (page,) = locate([example("At 3 pm", [{"time": ["3 pm", "15:00"]}], any_of=["time"])])
    assert [mention.text for mention in page.mentions] == ["3 pm"]


def test_a_repeated_value_is_settled_by_its_record():
    text = "Wind 20\n\nMon: high 20, low 10\nTue: high 25, low 20\nWed: high 20, low 20\n"
    rows = [("Mon", "20", "10"), ("Tue", "25", "20"), ("Wed", "20", "20")]
    (page,) = locate([example(text, [{"day": day, "high": high, "low": low} for day, high, low in rows])])
    for record in page.records:
        assert record["high"][0].start == text.index("high", record["day"][0].start) + 5
        assert record["low"][0].start == text.index("low", record["day"][0].start) + 4


def test_a_repeated_value_is_settled_by_the_other_pages():
    pages = [
        example(f"<p class=ad>{advert}</p><p class=by>{author}</p>", [{"name": author}])
        for advert, author in [("Ann", "Ann"), ("Sale", "Bob"), ("New", "Cy")]
    ]
    assert locate(pages)[0].mentions[0].spot.node.attr("class") == "by"


def test_a_heading_is_one_mention_for_all_its_records():
    (page,) = locate([example("<h1>Oslo</h1><p>Mon<p>Tue", [{"city": "Oslo", "day": day} for day in ("Mon", "Tue")])])
    assert [mention.records for mention in page.mentions] == [[0, 1], [0], [1]]


def test_a_value_of_all_records_is_their_heading_even_if_a_few_rows_have_it_in_another_slot():
    methods = [("Boat", "copy"), ("int", "size"), ("void", "sink"), ("Boat", "turn"), ("str", "name"), ("int", "crew")]
    rows = "".join(f"<tr><td>{kind}<td>{name}" for kind, name in methods)
    labels = [{"class": "Boat", "type": kind, "method": name} for kind, name in methods]
    one = example(f"<h2>Class Boat</h2><p>{'It floats. ' * 30}<table>{rows}</table>", labels)
    assert {record["class"][0].start for record in locate([one])[0].records} == {one.page.text.index("Boat")}
