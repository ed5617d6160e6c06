"""From an address to a table, its correction and its changes, in a browser."""

from functools import partial

import labeller
import made_up_shop as shop
import pytest

import webfoot
from webfoot.demo.server import serving


@pytest.fixture
def root(tmp_path):
    shop.write(tmp_path / "shop")
    with serving(tmp_path / "shop") as port:
        yield f"http://127.0.0.1:{port}"


def keep(tab, wanted):
    """Tick just the columns whose first values are the keys, and give them the new names."""
    first = tab.locator("#preview tbody tr >> nth=0 >> td").all_text_contents()
    for head, value in zip(tab.locator("#preview th").all(), first, strict=True):
        if head.is_visible():
            head.locator("[type=checkbox]").set_checked(value in wanted)
            head.locator("[type=text]").fill(wanted.get(value, "unused"))


def test_a_table_is_chosen_collected_corrected_and_compared(tab, address, root, tmp_path, monkeypatch):
    monkeypatch.setattr("webfoot.app.collecting.scrape", partial(webfoot.scrape, delay=0))
    tab.fill("[name=address]", f"{root}/absent.html")
    tab.keyboard.press("Enter")
    assert "no such page" in tab.inner_text("#message:visible")
    tab.fill("[name=address]", f"{root}/list-1.html")
    tab.keyboard.press("Enter")
    tab.wait_for_selector("#preview")
    keep(tab, {shop.item(0)["name"]: "name", shop.item(0)["maker"]: "price"})  # The wrong column, to be corrected.
    assert [row["name"] for row in labeller.download(tab)] == [one["name"] for one in shop.records(1)]
    tab.check("[name=details]")
    tab.fill("[name=name]", "pots")
    tab.click("button:text-is('Collect')")
    assert tab.inner_text("#total").startswith("18 rows from 3 pages")

    tab.click(".values >> text=List")
    labeller.settle(tab)
    tab.frames[1].wait_for_selector("img")
    tab.wait_for_function("() => document.getElementById('page').contentDocument.images[0]?.naturalWidth")
    labeller.click(tab, "price", ".price")
    assert labeller.shown(tab) == shop.records(1)
    labeller.finish(tab)
    rows = labeller.download(tab)
    assert [{"name": row["name"], "price": row["price"]} for row in rows] == shop.records()
    assert [row["weight"] for row in rows] == [f"{300 + 35 * number} g" for number in shop.numbers()]

    for ticked in (False, True):
        tab.click("#columns summary")
        tab.set_checked("#columns [value=weight]", ticked)
        tab.once("dialog", lambda dialog: dialog.accept())
        with tab.expect_navigation():
            tab.click("#columns button")
        assert labeller.download(tab) == [{k: v for k, v in row.items() if ticked or k != "weight"} for row in rows]

    page = tmp_path / "shop/list-2.html"
    page.write_text(page.read_text("utf-8").replace(shop.item(7)["price"], "£1.00"), "utf-8")
    tab.click("text=See what changed")
    tab.click("text=Take a new snapshot")
    assert "1 record changed" in tab.inner_text("#total")
    assert [(row["column"], row["before"], row["now"]) for row in labeller.download(tab)] == [
        ("price", shop.item(7)["price"], "£1.00")
    ]
    tab.click("nav >> text=Records")
    assert labeller.download(tab)[7]["price"] == "£1.00"
    with tab.expect_navigation():
        tab.select_option(".snapshots select", "")
    assert labeller.download(tab) == rows


def test_a_page_looks_as_on_its_site_and_a_click_labels_what_it_holds(tab, address, root, tmp_path):
    webfoot.Project(tmp_path / "project").crawl(f"{root}/list-1.html", include="list", delay=0)
    labeller.open_page(tab, address, "list-1", ["link", "picture", "number"])
    tab.wait_for_function("() => document.getElementById('page').contentDocument.images[0]?.naturalWidth")
    assert tab.frames[1].evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(243, 239, 232)"
    assert len(list((tmp_path / "project/assets").iterdir())) == 3 + shop.PER_LIST
    for number in (0, 1):
        labeller.click(tab, "link", ".card h2 a", number, "Link")
        labeller.click(tab, "picture", ".card img", number)
        labeller.click(tab, "number", ".card h2 a", number, "Tip")
    labeller.finish(tab)
    assert [tuple(row.values())[:3] for row in labeller.download(tab, address)] == [
        (f"{root}/item-{n}.html", f"{root}/art/{n}.svg", f"No. {700 + n}") for n in shop.numbers()
    ]
    tab.click(".top >> text=Rules")
    assert "picture: The address of a picture" in tab.inner_text("main") and "div" not in tab.inner_text("main")


@pytest.mark.parametrize("view", ["styled", "plain"])
def test_a_hostile_page_runs_nothing_loads_nothing_and_keeps_its_offsets(tab, address, root, tmp_path, view):
    (tmp_path / "a&lt;b.html").write_text(
        f"""<script>document.title = "ran"</script><link rel=stylesheet href="{root}/a.css">
        <meta http-equiv=refresh content="0;url={root}/"><link rel=preconnect href="{root}">
        <style>@import "{root}/b.css"; p {{ background: url({root}/b.png) }}</style>
        <img src="{root}/a.png" srcset="{root}/c.png 2x" onerror="alert(1)"><iframe src="{root}/"></iframe>
        <svg><style>&lt;img src="{root}/d.png"&gt;</style></svg><video poster="{root}/e.png"></video>
        <p onclick="alert(1)">🦆🦆 &lt;/script&gt;&lt;b&gt;bold&lt;/b&gt;
        <a href="javascript:alert(1)">costs</a> 12 euros""",
        encoding="utf-8",
    )
    webfoot.Project(tmp_path / "project").corpus(tmp_path / "a&lt;b.html", lang="en")
    labeller.open_page(tab, address, "", ["__proto__"])
    tab.set_checked("#plain", view == "plain")
    tab.wait_for_selector(f"#page[data-view={view}]")
    page = tab.frames[1]
    assert page.inner_text("p") == "🦆🦆 </script><b>bold</b> costs 12 euros"
    assert page.locator("script, iframe, meta, b, [onclick], [srcset], [src^=http], [href^=java]").count() == 0
    labeller.label(tab, "__proto__", labeller.find(tab, "12"))
    labeller.settle(tab)
    tab.reload()
    labeller.settle(tab)
    assert labeller.shown(tab) == [{"__proto__": "12"}]
