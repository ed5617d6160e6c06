"""Filling a project, and seeing what it holds, in a browser."""

import webfoot
from webfoot.demo.server import serving


def write_site(folder, name, pages):
    for path in pages:
        links = "".join(f'<a href="/{other}">{other}</a> ' for other in pages)
        (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / name / path).write_text(
            f"<title>{name} {path}</title><p>All about {name}, on the page {path}.<p>{links}"
        )
    return folder / name


def add(tab, source, most=200):
    tab.fill("[name=source]", str(source))
    tab.fill("#source [name=max_pages]", str(most))
    with tab.expect_navigation():
        tab.click("#source button")


def ids(tmp_path):
    return sorted(webfoot.Project(tmp_path / "project").sql("SELECT id FROM pages")["id"].to_pylist())


def test_a_limit_is_of_the_new_site_and_a_path_bounds_it(tab, tmp_path):
    first = write_site(tmp_path, "first", ["index.html", "a.html", "b.html", "c.html"])
    second = write_site(tmp_path, "second", ["blog/index.html", "shop.html", "blogroll.html", "blog/post.html"])
    with serving(first) as one, serving(second) as other:
        add(tab, f"http://127.0.0.1:{one}/missing/")
        assert "404" in tab.inner_text(".alert:visible") and tab.input_value("[name=source]").endswith("/missing/")
        for source in (f"http://127.0.0.1:{one}/index.html", f"http://127.0.0.1:{other}/blog/index.html"):
            add(tab, source, 2)
            assert tab.inner_text("#result").startswith("Added 2 pages.")
    assert [name.split("/", 3)[3] for name in ids(tmp_path) if f":{other}/" in name] == [
        "blog/index.html",
        "blog/post.html",
    ]
    tab.click("nav >> text=Pages")
    tab.fill("#part [name=name]", f"http://127.0.0.1:{other}/blog")
    tab.once("dialog", lambda dialog: dialog.accept())
    with tab.expect_navigation():
        tab.click("#part button")
    assert all(f":{one}/" in name for name in ids(tmp_path)) and len(ids(tmp_path)) == 2


def test_a_crawl_stops_and_continues_while_the_views_answer(tab, address, tmp_path):
    (tmp_path / "note.txt").write_text("The wind turbine feeds the power grid of the whole region.")
    add(tab, tmp_path / "note.txt")
    tab.wait_for_selector("#result")
    with serving(write_site(tmp_path, "site", ["index.html", *(f"{n}.html" for n in range(99))])) as port:
        add(tab, f"http://127.0.0.1:{port}/index.html")
        tab.wait_for_selector("#stage:has-text('so far'):not(:has-text(': 0 '))")
        tab.goto(f"{address}/search?q=turbine")
        tab.wait_for_selector(".hit mark")
        tab.click(".top .badge")
        tab.click("text=Stop")
        assert tab.inner_text("#result").startswith("Stopped. Added")
        before = len(ids(tmp_path))
        tab.fill(".amount", "1")
        with tab.expect_navigation():
            tab.click("text=Continue")
        assert tab.inner_text("#result").startswith("Added 1 page.")
    assert len(ids(tmp_path)) == before + 1


def test_uploads_are_listed_corrected_and_removed(tab, address, tmp_path):
    text = b"The harbour is quiet in the early morning, before the boats come in."
    files = [{"name": name, "mimeType": "text/plain", "buffer": text} for name in ("été.txt", "../the copy.txt")]
    tab.set_input_files("#upload", files)
    assert tab.inner_text("#result").startswith("Added 2 pages.")
    tab.goto(f"{address}/pages?q=copy")
    assert "a copy of" in tab.inner_text("#fates")
    tab.goto(f"{address}/pages?q=ÉTÉ")
    tab.fill("[name=lang]", "fr")
    with tab.expect_navigation():
        tab.keyboard.press("Enter")
    with tab.expect_download() as saved:
        tab.click("text=Download CSV")
    assert saved.value.path().read_bytes().startswith(
        b"\xef\xbb\xbf"
    ) and "été.txt,,fr,kept" in saved.value.path().read_text("utf-8")
    tab.goto(f"{address}/pages")
    tab.on("dialog", lambda dialog: dialog.accept())
    with tab.expect_navigation():
        tab.click("#sources tr:has-text('été') button")
    assert [name.rpartition("project")[2] for name in ids(tmp_path)] == ["/uploads/the copy.txt"]
