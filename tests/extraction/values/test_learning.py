import pytest
from extraction.labelling import example, extract
from extraction.values.sites import (
    MENU,
    bulletin,
    card,
    columns,
    declaring,
    declaring_a_list,
    gallery,
    learned,
    listing,
    pages,
    product,
    recipe,
    sections,
    tagged,
    unspaced,
)

from webfoot.errors import WebfootError
from webfoot.extraction.domain import load_domain
from webfoot.extraction.values import learn
from webfoot.extraction.values.features.layers import Layers
from webfoot.extraction.values.rules.finder import _mixed
from webfoot.page import read_page


@pytest.mark.parametrize(
    "make",
    [product, listing, tagged, sections, columns, gallery, declaring, declaring_a_list, recipe, bulletin, unspaced],
)
def test_two_pages_of_a_template_give_the_exact_records_of_the_others(make):
    model = learned(*pages(make, range(2)))
    for content, records in pages(make, range(2, 10)):
        assert extract(model, content) == records
    assert not model.doubts


def test_examples_may_mix_templates():
    model = learned(*pages(product, range(2)), *pages(card, range(2, 4)))
    for content, records in pages(product, range(4, 8)) + pages(card, range(8, 12)):
        assert extract(model, content) == records


@pytest.mark.parametrize("make", [product, listing, recipe, gallery, bulletin])
@pytest.mark.parametrize("content", ["", f"{MENU}<p>Sorry, there is no such page.</p>", "Nothing here."])
def test_a_page_without_records_gives_none(make, content):
    assert extract(learned(*pages(make, range(2))), content) == []


def test_another_sites_heading_makes_no_record():
    model = learned(*pages(recipe, range(2)))
    assert extract(model, "<h1>About Us</h1><p><b>3 cooks</b></p>") == []


@pytest.mark.parametrize("quantity", ["55 to 60", "87-95", "minus 4", "minus 4 to minus 9"])
def test_a_range_or_a_signed_number_stays_whole_though_no_label_was_one(quantity):
    def forecast(*lows):
        lines = (
            f"{day}: Rain. Low {low}. Wind 5 to 10 mph.\n" for day, low in zip(("Mon", "Tue", "Wed"), lows, strict=True)
        )
        return "".join(lines), [{"day": day, "low": low} for day, low in zip(("Mon", "Tue", "Wed"), lows, strict=True)]

    content, records = forecast("31", quantity, "7")
    assert extract(learned(forecast("8", "22", "40"), forecast("12", "3", "19")), content) == records


def test_a_number_keeps_its_minus_sign_though_no_label_had_one():
    def readings(*degrees):
        lines = (f"<li><b>{day}</b> Low near {low} degrees." for day, low in zip("ABC", degrees, strict=True))
        return "".join(lines), [{"day": day, "low": low} for day, low in zip("ABC", degrees, strict=True)]

    content, records = readings("3", "-1", "−7")
    assert extract(learned(readings("8", "2", "0")), content) == records


def test_a_missing_element_leaves_its_slot_empty():
    ((content, [record]),) = pages(product, [5])
    content = content.replace(f"<dt>Maker:<dd class=maker>{record.pop('maker')}", "")
    assert extract(learned(*pages(product, range(2))), content) == [record]


def test_rules_outlast_renamed_classes():
    ((content, records),) = pages(product, [5])
    assert extract(learned(*pages(product, range(2))), f"<main>{content.replace('class=', 'class=new-')}") == records


def test_addresses_are_given_and_returned_as_a_browser_follows_them():
    def absolute(records):
        return [{slot: f"https://shop.test{v}" if v[0] == "/" else v for slot, v in r.items()} for r in records]

    first, second, third = pages(gallery, range(3))
    model = learn([example(html, absolute(records), url="https://shop.test/a") for html, records in (first, second)])
    assert extract(model, third[0], url="https://shop.test/b") == absolute(third[1])


@pytest.mark.parametrize(("make", "count"), [(product, 5), (sections, 3)])
def test_a_wrong_label_is_tolerated_and_pointed_out(make, count):
    labelled = pages(make, range(count))
    right, labelled[1][1][0]["name"] = labelled[1][1][0]["name"], "Help"
    model = learned(*labelled)
    assert [(doubt.page, doubt.slot, doubt.text) for doubt in model.doubts] == [("p1", "name", "Help")]
    assert right in model.doubts[0].message
    for content, records in pages(make, range(10, 14)):
        assert extract(model, content) == records


@pytest.mark.parametrize(("make", "count"), [(product, 5), (sections, 3)])
def test_a_missing_label_is_tolerated_and_pointed_out(make, count):
    labelled = pages(make, range(count))
    forgotten = labelled[1][1][0].pop("price")
    model = learned(*labelled)
    assert [(doubt.page, doubt.slot, doubt.text) for doubt in model.doubts] == [("p1", "price", forgotten)]
    for content, records in pages(make, range(10, 14)):
        assert extract(model, content) == records


def test_a_value_knows_its_place_rule_and_confidence():
    ((content, _),) = pages(product, [5])
    page = read_page(content)
    value = learned(*pages(product, range(2))).extract(page)[0]["price"]
    assert page.text[value.start : value.end] == value.text
    assert value.rule.startswith("price.start.1.")
    assert 0.5 < value.confidence <= 1


def test_semantic_classes_are_among_the_constraints():
    def notice(before, day, after):
        return example(f"{before} {day} {after}", [{"day": day}])

    examples = [
        notice("We shut", "Monday", "for Repairs"),
        notice("Sale In Town:", "Friday", "only"),
        notice("By", "Sunday", "Night"),
    ]
    assert extract(learn(examples, load_domain("weather")), "Come And See us Tuesday if Dry") == [{"day": "Tuesday"}]


def test_labels_are_needed():
    with pytest.raises(WebfootError, match="No page has a labelled value"):
        learn([example("<p>Hello</p>", [])])


def test_regular_text_gets_no_crf_and_running_text_does():
    def log(first):
        records = [{"user": f"user{'abcdefghijkl'[n]}", "size": str(7**n % 997)} for n in range(first, first + 6)]
        return "\n".join(f"login {one['user']} sent {one['size']} bytes" for one in records), records

    regular = learned(log(0), log(3))
    assert not regular.templates[0].crf
    assert extract(regular, log(6)[0]) == log(6)[1]
    talks = [
        ("Ann Lee will speak on ants in the hall.", "Ann Lee"),
        ("On Monday we welcome Bo Chan, of Oslo.", "Bo Chan"),
        ("Talk: bees.\nBy Cy Dunn (Rome)", "Cy Dunn"),
        ("Come and hear what Di Eze has found.", "Di Eze"),
    ]
    assert learned(*((text, [{"speaker": name}]) for text, name in talks)).templates[0].crf


def test_a_heading_that_is_wrapped_over_lines_stays_whole():
    def zone(heading, *lows):
        records = [{"zone": " ".join(heading.split()), "low": low} for low in lows]
        return f"Zones\n{heading}-\nIssued at noon\n\n" + "".join(f"Rain. Low {low}.\n" for low in lows), records

    model = learned(zone("Alby", "8", "22", "4"), zone("North Cove", "12", "3"), zone("Dale-Esk", "7", "15"))
    content, records = zone("Firth-Glen-\nHigh Moor", "31", "9")
    assert extract(model, content) == records


def test_a_dash_closes_a_list_that_is_wrapped_at_slashes():
    layout = Layers(read_page("Firth/Glen/\nMoor-\nCoastguard-\nIssued"), load_domain(None), "tokens")
    words = layout.texts("tokens")
    assert {words[inner]: words[last] for inner, last in layout.wrappings.items()} == {"Glen": "Moor"}


def test_a_crf_overrules_the_rules_only_if_it_finds_something_itself():
    votes = {0: 0.5}
    assert _mixed(votes, [0.0, 0.05], 0.4)[0] > 0.25
    assert _mixed(votes, [0.0, 0.99], 0.4)[0] < 0.01
