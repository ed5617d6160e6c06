import pytest
from hypothesis import given, settings, strategies as st

from webfoot.extraction.domain import NO_DOMAIN, Domain, load_domain
from webfoot.extraction.segments import segment
from webfoot.page import HTML, PLAIN, read_page

WEATHER = load_domain("weather")
FIGURE_1 = """<HEAD>
<TITLE>Forecast for NY072</TITLE>
</HEAD>
<BODY>
<pre>
BRONX-KINGS (BROOKLYN)-NASSAU-NEW YORK (MANHATTAN)-QUEENS-
RICHMOND (STATEN IS.)-
300 PM EST WED FEB 26 1997

.TONIGHT...CLOUDY WITH OCCASIONAL LIGHT RAIN. LOW IN THE MID 40S.
WIND SOUTHWEST 10 TO 15 MPH. CHANCE OF RAIN 80 PERCENT.
.THURSDAY...MOSTLY CLOUDY...WINDY AND MILD WITH A 30 PERCENT CHANCE
OF SHOWERS. HIGH 60 TO 65. WIND SOUTHWEST INCREASING TO 20 TO 30 MPH
WITH HIGHER GUSTS DURING THE AFTERNOON.
.THURSDAY NIGHT...PARTLY CLOUDY. LOW 40 TO 45.
.FRIDAY...MOSTLY SUNNY. HIGH 50 TO 55.
"""


def cut(content, domain=NO_DOMAIN, media_type=None):
    page = read_page(content, media_type)
    return [[" ".join(page.text[start:end].split()) for start, end in one.fields] for one in segment(page, domain)]


def words(count):
    return " ".join(["word"] * count)


@pytest.mark.parametrize("source", [FIGURE_1, FIGURE_1.replace("QUEENS-\n", "QUEENS-\n\n")])
def test_figure_1_gives_figure_2(source):
    title, place, tonight, _, _, friday = cut(source, WEATHER)
    assert title == ["Forecast for NY072"]
    assert place == [
        "BRONX-KINGS (BROOKLYN)-NASSAU-NEW YORK (MANHATTAN)-QUEENS- RICHMOND (STATEN IS.)-",
        "300 PM EST WED FEB 26 1997",
    ]
    assert tonight == [
        ".TONIGHT...",
        "CLOUDY WITH OCCASIONAL LIGHT RAIN.",
        "LOW IN THE MID 40S.",
        "WIND SOUTHWEST 10 TO 15 MPH.",
        "CHANCE OF RAIN 80 PERCENT.",
    ]
    assert friday == [".FRIDAY...", "MOSTLY SUNNY.", "HIGH 50 TO 55."]


def test_without_the_domain_days_are_lumped():
    assert any("TONIGHT" in text and "THURSDAY" in text for text in map(" ".join, cut(FIGURE_1)))


@pytest.mark.parametrize(("count", "segments"), [(9, 1), (10, 2)])
def test_rows_become_segments_from_twenty_words(count, segments):
    assert len(cut(f"<table><tr><td>{words(10)}<tr><td>{words(count)}</table>")) == segments


@pytest.mark.parametrize("between", ["<p>", "<hr>", "<br> <br>"])
@pytest.mark.parametrize(("count", "segments"), [(10, 1), (11, 2)])
def test_level_3_cuts_segments_of_more_than_twenty_words(between, count, segments):
    assert len(cut(f"<body>{words(10)}{between}{words(count)}")) == segments


def test_level_4_only_cuts_fields():
    assert cut(f"<h1>Title</h1>{words(30)}<br>It costs 3.50. <b>Buy</b> it") == [
        ["Title", words(30), "It costs 3.50.", "Buy it"]
    ]


def test_outer_containers_are_cut_first():
    card = f"<div><div>Name</div><p>{words(8)}</p></div>"
    assert cut(f"<div>{card * 3}</div>") == [["Name", words(8)]] * 3


def test_plain_text_breaks_at_labels_and_columns():
    text = f"Topic: {words(12)}\n   {words(12)}\nOSLO    {words(9)}\t4\nBERN    {words(9)}\t7\n"
    assert cut(text) == [[f"Topic: {words(24)}"], ["OSLO", words(9), "4"], ["BERN", words(9), "7"]]


def test_a_domain_adds_tags_and_patterns():
    domain = Domain.from_data({"delimiters": [{"level": 3, "start": "<h2>"}, {"level": 4, "end": ";"}]}, "test")
    assert cut("<h2>A</h2>b; c<h2>D</h2>", domain) == [["A", "b;", "c"], ["D"]]


PIECES = ["<p>", "<br>", "<pre>", "</pre>", "<div>", "</div>", "<table><td>", "\n", "\n\n", "  ", ". ", ".", "Monday:"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, words(7), "\xa0"])).map("".join), st.sampled_from([HTML, PLAIN]))
def test_fields_hold_all_the_text_once_and_in_order(content, media_type):
    fields = [text for one in cut(content, WEATHER, media_type) for text in one]
    assert all(fields)
    assert "".join("".join(fields).split()) == "".join(read_page(content, media_type).text.split())
