from extraction.labelling import example

from webfoot.extraction.labels.alignment import locate
from webfoot.extraction.records import Value
from webfoot.extraction.values.doubts import doubts

DAYS = [f"Day{letter}" for letter in "abcdefghijklmno"]
LABELS = [{"place": "Oslo", "day": day, "high": str(10 + n)} for n, day in enumerate(DAYS)]
PAGES = locate([example("Oslo\n" + "\n".join(f"{one['day']} {one['high']}" for one in LABELS), LABELS)])


def messages(records):
    found = [{slot: Value(text, 0, 0, "rule", 0.9) for slot, text in record.items()} for record in records]
    return [doubt.message for doubt in doubts(PAGES, [found])]


def test_rules_that_give_the_labels_in_any_order_raise_no_doubt():
    assert messages(LABELS) == messages(LABELS[::-1]) == []


def test_every_missed_label_is_reported():
    found = messages([{"place": "Oslo", "day": day} for day in DAYS])
    assert [f'miss the high "{10 + n}"' in message for n, message in enumerate(found)] == [True] * 15


def test_a_heading_that_reaches_only_its_first_record_is_reported_once():
    (message,) = messages([LABELS[0], *({"day": one["day"], "high": one["high"]} for one in LABELS[1:])])
    assert '(and 13 more with this value): the rules miss the place "Oslo"' in message


def test_values_in_the_wrong_records_are_reported():
    first, second = LABELS[0] | {"high": "11"}, LABELS[1] | {"high": "10"}
    assert ["not in this record" in message for message in messages([first, second, *LABELS[2:]])] == [True, True]


def test_a_value_that_is_cut_short_is_reported_with_what_the_rules_give():
    (message,) = messages([LABELS[0] | {"day": "Day"}, *LABELS[1:]])
    assert 'miss the day "Daya"' in message
    assert 'and give "Day"' in message
