from datetime import date

import pytest
from hypothesis import given, settings, strategies as st

from webfoot.extraction.readings import Notation, TypedValue, infer_notation, infer_type, read

UNKNOWN = Notation()


@pytest.mark.parametrize(
    ("text", "number"),
    [("71", 71), ("69.0°F", 69), ("-5", -5), ("−5 °C", -5), ("minus 21", -21), ("moins 22", -22), ("5 below zero", -5),
     ("1 234,5 km", 1234.5), ("1,234,567", 1234567), (".5", 0.5), ("near 100%", 100)],
)  # fmt: skip
def test_numbers(text, number):
    assert read(text, "number", UNKNOWN) == TypedValue("number", number)


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [("87-95", 87, 95), ("55 TO 60", 55, 60), ("-5 to -1", -5, -1), ("10 - 12", 10, 12), ("MID 40S", 44, 46),
     ("the 70s", 70, 79), ("upper 30s to lower 40s", 37, 43), ("20°C–25°C", 20, 25), ("10 -12", 10, 12)],
)  # fmt: skip
def test_ranges(text, low, high):
    assert read(text, "number", UNKNOWN) == TypedValue("range", (low + high) / 2, low, high)


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("$1,299", 1299, "$"),
        ("1.299,50 €", 1299.5, "€"),
        ("EUR 12", 12, "EUR"),
        ("-£3.20", -3.2, "£"),
        ("8.5", 8.5, None),
    ],
)
def test_prices(text, amount, currency):
    assert read(text, "price", UNKNOWN) == TypedValue("price", amount, currency=currency)


@pytest.mark.parametrize(
    "text", ["2026-08-23T10:00", "23/08/2026", "8/23/26", "Sunday, August 23, 2026", "23 août 2026", "23-Aug-26"]
)
def test_dates(text):
    assert read(text, "date", UNKNOWN) == TypedValue("date", date=date(2026, 8, 23))


@pytest.mark.parametrize(
    ("text", "slot_type"),
    [("1,234", "number"), ("4.5 out of 5", "number"), ("6:42", "number"), ("1/2", "number"),
     ("1½", "number"), ("none", "number"),
     ("6-5", "number"), ("$1.2 million", "price"), ("01/02/2024", "date"), ("31/02/2024", "date"), ("7", "text")],
)  # fmt: skip
def test_what_is_ambiguous_has_no_reading(text, slot_type):
    assert read(text, slot_type, UNKNOWN) is None


def test_the_training_pages_settle_the_notation():
    notation = infer_notation(["1.234", "01/02/2024"], ["Weight: 2,5 kg. Updated 25/01/2024"])
    assert read("1.234", "number", notation).number == 1234
    assert read("01/02/2024", "date", notation).date == date(2024, 2, 1)


@pytest.mark.parametrize(
    ("values", "slot_type"),
    [(["70 F", "5 m"], "number"), (["From $5", "7 €"], "price"), (["01/02/2024"], "date"), (["02134"], "text"),
     (["9780141439518"], "text"), (["Kraken 2"], "text"), (["4 Rolls"], "number"), ([], "text")],
)  # fmt: skip
def test_a_slot_takes_the_type_of_its_labels(values, slot_type):
    assert infer_type(values) == slot_type


@settings(derandomize=True, deadline=None)
@given(st.text("0123456789.,-/ s$to²٣", max_size=14), st.sampled_from(["number", "price", "date"]))
def test_any_text_is_read_or_left_alone(text, slot_type):
    reading = read(text, slot_type, Notation(",", "day-first"))
    assert reading is None or reading.date or reading.number is not None


def test_price_parser_still_has_the_undocumented_function_that_finds_a_currency():
    from price_parser.parser import extract_currency_symbol

    found = [extract_currency_symbol(text, None) for text in ("$5", "12 EUR", "1.299,50 €", "45")]
    assert found == ["$", "EUR", "€", None]
