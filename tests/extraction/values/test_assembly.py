import pytest

from webfoot.extraction.records import Value
from webfoot.extraction.values.records.assembly import EDGE, Grouping
from webfoot.page import read_page

PAGE = read_page("Any text")


def grouping(headed_pages=3):
    follows = {(EDGE, "place"): headed_pages, (EDGE, "day"): 3 - headed_pages, ("day", "sky"): 9, ("sky", "day"): 6}
    opens = {("sky", "day"): True, ("day", "sky"): False, ("place", "day"): False}
    return Grouping(["place", "day", "sky"], frozenset({"place"}), opens, False, follows)


def value(start, confidence=0.95):
    return Value(f"at {start}", start, start + 5, "rule", confidence)


FOUND = [("day", value(20)), ("sky", value(30)), ("day", value(40)), ("sky", value(50))]


def test_a_page_gets_the_heading_that_stands_out_above_its_records():
    candidates = [value(60, 0.14), value(18, 0.12), value(10, 0.1), value(0, 0.02)]
    assert grouping().headed(FOUND, "place", candidates, False, PAGE) == [("place", candidates[2]), *FOUND]


@pytest.mark.parametrize(
    ("headed_pages", "scores", "taken"),
    [(2, [0.1], True), (2, [0.03], False), (2, [0.1, 0.09], False), (1, [0.1], False)],
)
def test_a_heading_is_not_guessed(headed_pages, scores, taken):
    candidates = [value(10 * number, score) for number, score in enumerate(scores)]
    assert (grouping(headed_pages).headed(FOUND, "place", candidates, True, PAGE) != FOUND) == taken


@pytest.mark.parametrize(("tag", "taken"), [("h2", ["Alby"]), ("p", [])])
def test_of_two_faint_headings_the_one_that_is_set_as_such_is_taken(tag, taken):
    page = read_page(f"<html><body><p>Share</p><{tag}>Alby</{tag}><p>The records follow here.</p></body></html>")
    candidates = [Value(one.text, one.start, one.start + len(one.text), "rule", 0.07) for one in page.blocks[:2]]
    found = grouping().headed(FOUND, "place", candidates, False, page)
    assert [one.text for slot, one in found if slot == "place"] == taken


@pytest.mark.parametrize(
    ("confidence", "required", "records"), [(0.6, {"day", "sky"}, 2), (0.95, {"day", "sky"}, 3), (0.6, {"day"}, 3)]
)
def test_a_doubtful_value_without_the_rest_of_its_record_makes_none(confidence, required, records):
    found = [("day", value(10, confidence)), *FOUND]
    assert len(grouping().assemble(found, frozenset(), required, PAGE)) == records


@pytest.mark.parametrize(("first", "kept"), [(0.7, 30), (0.2, 36)])
def test_a_good_value_in_the_right_place_beats_a_better_one_after_it(first, kept):
    found = grouping().sift([FOUND[0], ("sky", value(30, first)), ("sky", value(36, 0.99)), *FOUND[2:]])
    assert [one.start for slot, one in found if slot == "sky"] == [kept, 50]
