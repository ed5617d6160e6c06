"""Asking the corpus questions in a browser."""

import csv
import json

import pytest
from playwright.sync_api import expect

import webfoot

FILLER = "\n\n".join(f"Paragraph {number} says nothing about the subject of this page." for number in range(60))
ROWS = [
    {"url": "https://a.example/1", "date": "2024-01-05", "text": f"{FILLER}\n\nThe old bridge crosses the river Zoë."},
    {"url": "https://b.example/2", "date": "2024-03-05", "text": "They built a new bridge, and then a modern bridge."},
]


@pytest.fixture(autouse=True)
def project(tmp_path):
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in ROWS))
    webfoot.Project(tmp_path / "project").corpus(tmp_path / "rows.jsonl", lang="en")


def ask(tab, query, **chosen):
    tab.fill("[name=q]", query)
    for name, value in chosen.items():
        tab.select_option(f"[name={name}]", value)
    with tab.expect_navigation():
        tab.click("text=Show")


def assert_passage(tab, text):
    assert text in tab.inner_text("#passage")
    expect(tab.locator("#passage")).to_be_in_viewport()  # Waits: the browser scrolls once the page is laid out.
    assert 0 < tab.locator("#passage").bounding_box()["y"] < tab.viewport_size["height"]


def test_one_query_goes_through_every_view_and_opens_its_passage(tab, address):
    tab.goto(f"{address}/search")
    ask(tab, "old bridge")
    tab.click(".hit a")
    assert_passage(tab, "old bridge")

    tab.goto(f"{address}/concordance")
    ask(tab, '[tag="ADJ"')
    assert tab.is_visible("main .alert") and tab.input_value("[name=q]") == '[tag="ADJ"'
    ask(tab, "bridge", sort="left")
    assert tab.inner_text("#total").startswith("3 matches in 2 documents")
    with tab.expect_download() as saved:
        tab.click("text=Download CSV")
    rows = list(csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines()))
    assert [row["left"].split()[-1] for row in rows] == ["modern", "new", "old"] and "Zoë" in rows[2]["right"]

    tab.click("text=Word sketch")
    tab.click(".collocate >> text=modern")
    assert tab.inner_text("#total").startswith("1 match in")

    tab.click(".tabs >> text=Trends")
    ask(tab, "bridge; river")
    assert tab.eval_on_selector(".chart", "async image => (await image.decode(), image.naturalWidth)") > 0

    tab.click(".tabs >> text=Concordance")
    ask(tab, "bridge", site="a.example")
    tab.click(".match a")
    assert_passage(tab, "bridge")


def test_decisions_on_terms_are_kept_and_shape_the_download(tab, address):
    tab.goto(f"{address}/terms?q=bridge")
    rows = tab.locator("#terms tbody tr")
    rejected = rows.nth(1).locator("input").input_value()
    for number, status in enumerate(("accepted", "rejected")):
        rows.nth(number).locator(f"[value={status}]").click()
        tab.wait_for_selector(f"[data-status={status}]")
    first = rows.first.locator("input").input_value()
    rows.first.locator("input").fill("")
    tab.keyboard.press("Enter")
    tab.wait_for_function("first => document.querySelector('#terms input').value === first", arg=first)
    assert tab.request.get(f"{address}/terms?lang=en&translate=en").ok
    rows.first.locator("input").fill("viaduc à péage")
    tab.keyboard.press("Enter")
    tab.wait_for_selector("[value='viaduc à péage']")
    with tab.expect_download() as saved:
        tab.click("text=Download CSV")
    found = list(csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines()))
    assert (found[0]["term"], found[0]["status"]) == ("viaduc à péage", "accepted")
    assert "score" not in found[0] and found[0]["example"] in tab.inner_text("#terms")
    assert rejected not in [row["term"] for row in found]
