"""Labelling in a browser, and never losing or spoiling a result."""

import labeller
import made_up_shop as shop
import pytest

import webfoot
from webfoot.demo import site


def label_forecast(tab, records, count):
    """Label the first `count` records, and make the place their heading."""
    labeller.label(tab, "place", span := labeller.find(tab, records[0]["place"], labeller.find(tab, "Forecasts")[1]))
    tab.click("#records tr:nth-child(2) td:first-child")
    tab.click("text=Share below")  # There is no second record yet.
    for record in records[:count]:
        for slot in [slot for slot in record if slot != "place"]:
            after = labeller.find(tab, "near", span[1])[1] if slot in ("high", "low") else span[1]
            labeller.label(tab, slot, span := labeller.find(tab, record[slot], after))
    labeller.settle(tab)


def test_from_a_folder_to_a_correct_csv_with_two_labelled_pages(tab, address, sample, tmp_path):
    first, second = site.LABELLED
    labeller.start(tab, address, sample / "forecast")
    labeller.open_page(tab, address, site.forecast_path(first), site.SLOTS)
    label_forecast(tab, site.forecast(first), 4)
    assert labeller.shown(tab) == site.forecast(first)

    tab.keyboard.press("a")
    tab.keyboard.press("Control+z")
    labeller.settle(tab)
    assert tab.locator("#records .proposed").count()
    labeller.finish(tab)
    assert "/label/" in tab.url

    labeller.open_page(tab, address, site.forecast_path(second))
    tab.click("#accept")
    labeller.settle(tab)
    for number, (found, true) in enumerate(zip(labeller.shown(tab), site.forecast(second), strict=True), 2):
        wrong = [slot for slot in true if found.get(slot) != true[slot]]
        assert set(wrong) <= {"place", "low"}  # The first page has no temperature below zero.
        for slot in wrong:
            tab.click(f"#records tr:nth-child({number}) td:first-child")
            after = labeller.find(tab, "Forecasts" if slot == "place" else true["day"])[1]
            labeller.label(tab, slot, labeller.find(tab, true[slot], after))
            labeller.settle(tab)
    assert labeller.shown(tab) == site.forecast(second)
    labeller.finish(tab)

    rows = labeller.download(tab, address)
    wanted = [record for place in sorted(site.PLACES) for record in site.forecast(place)]
    assert [{slot: row[slot].lstrip("'") for slot in site.SLOTS if row[slot]} for row in rows] == wanted
    assert webfoot.learn(tmp_path / "project/labels/labels.jsonl").training.pages == 2

    tab.click(".values tr:last-child td:nth-child(4) a")
    tab.wait_for_selector("#page[data-view]")
    assert tab.frames[1].evaluate("String([...CSS.highlights.get('shown')][0])") == wanted[-1]["conditions"]


@pytest.fixture
def labelling(tmp_path):
    """A project of the shop's pages, with the first list finished."""
    shop.write(tmp_path / "shop")
    project = webfoot.Project(tmp_path / "project")
    project.corpus(tmp_path / "shop", lang="en")
    labelling = webfoot.Labelling(project)
    shop.finish(labelling, 1)
    return labelling


def open_list(tab, address, labelling, number):
    tab.goto(f"{address}/label/{shop.doc(labelling.project, f'list-{number}')}")
    labeller.settle(tab)


def listed(rows, slots=("name", "price")):
    return [{slot: row[slot] for slot in slots} for row in rows]


def test_corrections_of_a_finished_page_are_downloaded(tab, address, labelling):
    open_list(tab, address, labelling, 1)
    labeller.click(tab, "price", ".delivery b", 1)
    tab.click("#records tr:nth-child(4) [title^=Remove]")
    tab.on("dialog", lambda dialog: dialog.accept("Big jug"))
    tab.dblclick("#records tr:nth-child(2) td")
    labeller.settle(tab)
    wanted = shop.records(1)
    wanted[0]["name"], wanted[1]["price"] = "Big jug", shop.delivery(1)
    del wanted[2]
    assert labeller.shown(tab) == wanted
    assert listed(row for row in labeller.download(tab, address) if row["page"].endswith("list-1.html")) == wanted


def test_a_later_slot_joins_its_item_and_is_proposed_for_the_rest(tab, address, labelling):
    open_list(tab, address, labelling, 1)
    tab.on("dialog", lambda dialog: dialog.accept("maker"))
    tab.frame_locator("#page").locator(".maker").first.click()
    tab.click("#palette .new")
    tab.wait_for_selector("#records .proposed")
    assert labeller.shown(tab) == shop.records(1, "maker")
    assert listed(labeller.download(tab, address), ("name", "price", "maker")) == shop.records(None, "maker")


def test_a_hasty_done_keeps_the_columns_and_can_be_undone(tab, address, labelling):
    open_list(tab, address, labelling, 2)
    labeller.click(tab, "name", ".card h2", 0)
    labeller.finish(tab)
    assert labelling.pages()[shop.doc(labelling.project, "list-2")].plain_records() == shop.records(2)
    assert "list-3" in tab.inner_text(".strip .address")
    tab.click("#back a")
    tab.wait_for_selector("#status:text('Saved')")
    assert [page.done for page in labelling.pages().values()] == [True, False]


def test_a_new_value_on_a_finished_detail_page_replaces_the_old(tab, address, labelling):
    tab.goto(f"{address}/label")
    tab.click("text=New kind of record")
    tab.fill("[name=name]", "item pages")
    with tab.expect_navigation():
        tab.keyboard.press("Enter")
    labeller.open_page(tab, address, "item-0.", ["title", "cost"])
    labeller.click(tab, "title", "h1")
    labeller.click(tab, "cost", ".weight")
    labeller.finish(tab)
    assert "item-" in tab.inner_text(".strip .address")
    labeller.open_page(tab, address, "list-1")
    tab.click("text=This page… >> visible=true")
    with tab.expect_navigation():
        tab.click("#other")
    labeller.open_page(tab, address, "item-0.")
    labeller.click(tab, "cost", ".price")
    rows = labeller.download(tab, address)
    assert sorted(tuple(row.values()) for row in listed(rows, ("title", "cost"))) == sorted(
        tuple(one.values()) for one in shop.records()
    )
    with tab.expect_download() as saved:
        tab.click("text=Download Excel")
    assert saved.value.suggested_filename == "item-pages.xlsx"
    tab.click(".kinds >> text=labels")
    assert listed(labeller.download(tab)) == shop.records()


def test_slots_keep_their_order_and_outlast_having_no_value(tab, address, labelling):
    def slots():
        labeller.settle(tab)
        return [text.split()[-1] for text in tab.locator("#slots button").all_inner_texts()]

    def through_menu(slot, action):
        tab.click(f"#slots >> text={slot}")
        with tab.expect_navigation():
            tab.click(f"#slot-menu [value={action}]")

    tab.on("dialog", lambda dialog: dialog.accept())
    labeller.open_page(tab, address, "list-1", ["colour"])
    through_menu("price", "left")
    labeller.click(tab, "name", ".card h2", 0)
    tab.reload()
    assert slots() == ["price", "name", "colour"]
    through_menu("name", "remove")
    assert slots() == ["price", "colour"]
    assert list(labeller.download(tab, address)[0]) == ["price", "page"]


def test_a_second_tab_and_a_failed_save_lose_nothing(tab, address, labelling):
    other = tab.context.new_page()
    for one in (tab, other):
        open_list(one, address, labelling, 1)
    other.click("#records tr:nth-child(2) [title^=Remove]")
    labeller.settle(other)
    tab.click("#records tr:nth-child(3) [title^=Remove]")
    tab.wait_for_selector("#conflict")
    assert tab.inner_text("#status") == "Not saved"
    assert next(iter(labelling.pages().values())).plain_records() == shop.records(1)[1:]

    other.route("**/api/labels/*", lambda route: route.abort())
    other.click("#records tr:nth-child(2) [title^=Remove]")
    assert other.wait_for_selector("#message").bounding_box()["y"] < 100
    with other.expect_event("dialog") as warning:
        other.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    warning.value.dismiss()
    other.unroute("**/api/labels/*")
    labeller.settle(other)
    assert next(iter(labelling.pages().values())).plain_records() == shop.records(1)[2:]


def test_sharing_a_corrected_heading_replaces_the_old_one_below(tab, address, labelling):
    labeller.open_page(tab, address, "list-1", ["shelf"])
    for selector in (".brand", "main h1"):
        tab.click("#records tr:nth-child(2) td:nth-child(3)")
        labeller.click(tab, "shelf", selector)
        tab.click("#records tr:nth-child(2) td:nth-child(3)")
        tab.keyboard.press("h")
        labeller.settle(tab)
    assert [row["shelf"] for row in labeller.shown(tab)] == ["Kitchen, shelf 1"] * shop.PER_LIST


def test_pages_are_set_aside_and_reset_from_records(tab, address, labelling):
    def choose(name, action):
        tab.click(f"td:has-text('{name}') summary")
        with tab.expect_navigation():
            tab.click(f".menu[open] >> text={action}")

    tab.on("dialog", lambda dialog: dialog.accept())
    tab.goto(f"{address}/records")
    choose("list-3", "Not this kind")
    assert tab.inner_text("#total").startswith(f"{2 * shop.PER_LIST} rows")
    choose("list-2", "Skip")
    assert labelling.next_page() is None
    choose("list-1", "Reset")
    tab.wait_for_selector("text=No records yet")
    assert labelling.project.rule_sets() == {}
