import labeller

import webfoot
from webfoot.demo import site


def label_forecast(tab, records, count):
    """Label the first `count` records, and make the place their heading."""
    labeller.label(tab, "place", span := labeller.find(tab, records[0]["place"], labeller.find(tab, "Forecasts")[1]))
    for record in records[:count]:
        for slot in [slot for slot in record if slot != "place"]:
            after = labeller.find(tab, "near", span[1])[1] if slot in ("high", "low") else span[1]
            labeller.label(tab, slot, span := labeller.find(tab, record[slot], after))
    tab.click("#records tr:nth-child(2) td:first-child")
    tab.keyboard.press("h")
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
    tab.click("#accept")
    labeller.finish(tab)
    assert "/label/" in tab.url

    labeller.open_page(tab, address, site.forecast_path(second))
    tab.click("#accept")
    labeller.settle(tab)
    for number, (found, true) in enumerate(zip(labeller.shown(tab), site.forecast(second), strict=True), 2):
        if found.get("place") != second:
            tab.click(f"#records tr:nth-child({number}) td:first-child")
            labeller.label(tab, "place", labeller.find(tab, second, labeller.find(tab, "Forecasts")[1]))
        assert found | {"place": second} == true
    labeller.finish(tab)

    rows = labeller.download(tab, address)
    wanted = [record for place in sorted(site.PLACES) for record in site.forecast(place)]
    assert [{slot: row[slot].lstrip("'") for slot in site.SLOTS if row[slot]} for row in rows] == wanted
    assert webfoot.learn(tmp_path / "project/labels/labels.jsonl").training.pages == 2

    tab.click(".values tr:last-child td:nth-child(3) a")
    tab.wait_for_selector("#page")
    value = tab.evaluate("async () => (await import('/static/page.js'), String([...CSS.highlights.get('shown')][0]))")
    assert value == wanted[-1]["conditions"]


def test_a_hostile_page_runs_nothing_loads_nothing_and_keeps_its_offsets(tab, address, tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/a&lt;b.html").write_text(
        """<script>document.title = "ran"</script><link rel=stylesheet href="http://localhost:9/a.css">
        <meta http-equiv=refresh content="0;url=http://localhost:9/">
        <img src="http://localhost:9/a.png" onerror="alert(1)">
        <p onclick="alert(1)">🦆🦆 &lt;/script&gt;&lt;b&gt;bold&lt;/b&gt;
        <a href="javascript:alert(1)">costs</a> 12 euros""",
        encoding="utf-8",
    )
    labeller.start(tab, address, tmp_path / "pages")
    labeller.open_page(tab, address, "", ["__proto__"])
    assert tab.inner_text("#page").strip() == "🦆🦆 </script><b>bold</b> costs 12 euros"
    assert tab.locator("#page :is(script, img, a, b, [onclick])").count() == 0
    labeller.label(tab, "__proto__", labeller.find(tab, "12"))
    labeller.settle(tab)
    tab.reload()
    assert labeller.shown(tab) == [{"__proto__": "12"}]
