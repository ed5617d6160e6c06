import io
import re
import subprocess
import sys
import time
from functools import partial

import httpx
import made_up_shop as shop
import openpyxl

import webfoot
from webfoot.demo.server import serving

VIEWS = ("/label", "/rules", "/records", "/terms", "/search", "/changes", "/report")


def finished_job(client, lane="adding"):
    while (job := client.get("/api/job", params={"lane": lane}).json())["running"]:
        time.sleep(0.05)
    return job


def view(client, path):
    while 'id="job"' in (response := client.get(path)).text:
        finished_job(client, "views")
    return response


def test_the_command_prints_an_address_that_opens_the_app(tmp_path, served):
    command = [sys.executable, "-m", "webfoot", "serve", "-p", tmp_path / "project", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            printed = re.search(r"http://127\.0\.0\.1:\d+/\?token=\S+", server.stderr.readline())[0]
            assert "Start a project" in httpx.get(printed, trust_env=False, timeout=60).text
        finally:
            server.kill()


def test_only_the_apps_own_pages_may_use_it(client, address, tmp_path):
    source = {"source": str(tmp_path)}
    assert client.get("/", headers={"Host": "rebound.test"}).status_code == 403
    assert client.post("/api/sources", json=source, headers={"Origin": "http://other.test"}).status_code == 403
    assert httpx.post(f"{address}/api/sources", json=source, trust_env=False).status_code == 403
    for path in ("/", "/static/app.css", "/?token=é", "/api/job"):
        assert httpx.get(address + path, trust_env=False).status_code == 403
    assert (
        httpx.post(f"{address}/api/sources", json=source, headers={"Origin": address}, trust_env=False).status_code
        == 403
    )
    assert "default-src 'none'" in client.get("/").headers["content-security-policy"]
    for path in ("/static/%2e%2e/server.py", "/static/..%2f..%2ferrors.py", "/docs"):
        assert client.get(path).status_code == 404
    assert not (tmp_path / "project").exists()


def test_an_empty_project_and_a_bad_source_say_what_to_do(client, tmp_path):
    assert all("No pages yet" in client.get(path).text for path in VIEWS)
    for source in ("absent", "~absent/pages"):
        assert "nor a folder or file" in client.post("/api/sources", json={"source": source}).json()["error"]
    with serving(tmp_path) as port:
        client.post("/api/sources", json={"source": f"http://127.0.0.1:{port}/absent.html"})
        assert "404" in finished_job(client)["error"]
    assert "404" in client.get("/").text


def test_every_view_of_a_full_project(client, sample, tmp_path):
    project = webfoot.Project(tmp_path / "project")
    project.corpus(sample)
    project.add_rules(webfoot.learn(tmp_path / "labels.csv"), name="forecasts", match="*/forecast/*")
    assert "conditions" in view(client, "/rules").text
    assert "Kelp Harbour" in view(client, "/records").text
    assert "Kelp Harbour" in [
        cell.value
        for row in openpyxl.load_workbook(io.BytesIO(client.get("/records?format=xlsx").content)).active
        for cell in row
    ]
    link = re.search(r'(?s)value="énergie éolienne".*?href="(/terms/\w+)"', view(client, "/terms?q=eolienne").text)[1]
    assert client.get(link).text.count("<mark>") == 4
    assert "Page 2" in client.get("/terms?page=2").text
    assert "<mark>pollution</mark>" in view(client, "/search?q=air+pollution").text
    assert "<script>alert" not in client.get("/search", params={"q": '"><script>alert(1)</script>'}).text
    assert "/report.html" in view(client, "/report").text
    assert "sandbox" in client.get("/report.html").headers["content-security-policy"]
    for path in (
        "/page/999999",
        "/page/-1",
        "/records?kind=../../x",
        "/terms/zz",
        "/label?page=0",
        f"/terms?words={10**30}",
    ):
        assert (path, client.get(path).status_code) == (path, 400)


def test_a_table_continues_lends_its_pages_and_is_deleted(client, tmp_path, monkeypatch):
    monkeypatch.setattr("webfoot.app.collecting.scrape", partial(webfoot.scrape, delay=0))
    shop.write(tmp_path / "shop")
    with serving(tmp_path / "shop") as port:
        given = {"address": f"http://127.0.0.1:{port}/list-1.html"}
        column = re.search(
            r'aria-label="Keep (\w+)"', client.get(client.post("/api/preview", json=given).json()["go"]).text
        )[1]
        given |= {"table": 1, "columns": [[column, "first"]], "name": "my pots", "next_pages": True, "max_pages": 1}
        records = client.post("/api/collections", json=given).json()["go"]
        finished_job(client)
        assert "not complete" in (shown := view(client, records).text) and "6 rows" in shown and "--" not in shown
        assert "taken" in client.post("/api/collections", json=given).json()["error"]
        client.post("/api/collections/continue?kind=my-pots", json={"max_pages": 5})
        finished_job(client)
    assert "not complete" not in (shown := view(client, records).text) and "18 rows" in shown
    assert "my-pots" in client.get("/search").text
    client.post("/api/collections/share?kind=my-pots")
    assert finished_job(client)["result"].startswith("Added 3 pages")
    client.post("/api/collections/remove?kind=my-pots")
    assert "No records yet" in view(client, "/records").text
    assert client.get(records).status_code == 400


def test_a_table_that_is_stopped_before_its_first_page_leaves_nothing(client, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "webfoot.app.collecting.scrape", lambda *url, **given: given["stop"].set() or webfoot.scrape(*url, **given)
    )
    shop.write(tmp_path / "shop")
    with serving(tmp_path / "shop") as port:
        client.post("/api/preview", json=(given := {"address": f"http://127.0.0.1:{port}/list-1.html"}))
        client.post("/api/collections", json=given | {"table": 1, "columns": [["price", "price"]], "name": "pots"})
        assert finished_job(client)["error"] == "Stopped before the first page was fetched."
    assert not (tmp_path / "project/collections/pots").exists()


def test_a_new_snapshot_shows_what_changed_in_records_and_pages(client, tmp_path):
    shop.write(tmp_path / "shop")
    project = webfoot.Project(tmp_path / "project")
    project.corpus(tmp_path / "shop", lang="en")
    shop.finish(webfoot.Labelling(project), 1)
    client.get("/label/next")
    assert list(project.rule_sets()) == ["labels"]
    page = tmp_path / "shop/list-2.html"
    page.write_text(page.read_text("utf-8").replace(shop.item(7)["price"], "£1.00"), "utf-8")
    client.post("/api/snapshots")
    assert not finished_job(client)["error"]
    assert "1 record changed, 1 page changed." in view(client, "/changes").text
    shown = view(client, "/records").text
    assert "£1.00" in shown and "<mark>1.00" in view(client, "/concordance?q=1.00").text
    link = re.search(r'href="(/page/[^"]*)"[^>]*><div[^>]*>£1.00', shown)[1].replace("&amp;", "&")
    assert client.get(link).is_success and "£1.00" in client.get(link.replace("/page/", "/frame/")).text
    client.post("/api/snapshots/show", json={"name": ""})
    assert "£1.00" not in view(client, "/records").text
