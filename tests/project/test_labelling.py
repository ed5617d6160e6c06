import json
import os
import sqlite3
from contextlib import closing

import made_up_shop as shop
import pytest

import webfoot
from webfoot import Labelling, Mark
from webfoot.demo.server import serving
from webfoot.project.project import folder_of
from webfoot.project.stages import pages as stored
from webfoot.tables import read_table


@pytest.fixture
def labelling(tmp_path):
    shop.write(tmp_path / "shop")
    project = webfoot.Project(tmp_path / "project")
    project.corpus(tmp_path / "shop", lang="en")
    shop.finish(labelling := Labelling(project), 1)
    return labelling


def published(labelling, *more):
    labelling.publish()
    return [{slot: row[slot] for slot in ("name", "price", *more)} for row in labelling.project.records()]


def test_a_draft_changes_no_record(labelling):
    doc = shop.doc(labelling.project, "list-3")
    labelling.save(doc, [{"name": shop.marks(labelling.project, 3)[2]["name"]}], done=False)
    assert published(labelling) == shop.records()
    assert [{slot: marks[0].text for slot, marks in one.items()} for one in labelling.proposals(doc)] == shop.records(3)


def test_a_slot_that_a_finished_page_was_not_checked_for_is_left_to_the_rules(labelling):
    project = labelling.project
    names = [{"name": one["name"]} for one in shop.marks(project, 3)]
    labelling.save(shop.doc(project, "list-3"), names, done=True, checked=["name"])
    labelling.save(shop.doc(project, "list-2"), shop.marks(project, 2, "maker"), done=True)
    assert published(labelling, "maker") == shop.records(None, "maker")


def test_a_later_slot_is_proposed_in_running_text(tmp_path):
    days = {"Monday": 12, "Tuesday": 9, "Friday": 20}
    text = " ".join(f"{day}: rain, high near {high}. Wind 5 mph." for day, high in days.items())
    (tmp_path / "forecast.txt").write_text(text)
    webfoot.Project(tmp_path / "project").corpus(tmp_path / "forecast.txt", lang="en")
    records = [{"day": [Mark(day, text.index(day), text.index(day) + len(day))]} for day in days]
    records[0]["high"] = [Mark("12", text.index("12"), text.index("12") + 2)]
    labelling = Labelling(tmp_path / "project")
    labelling.save(0, records, done=True, checked=["day"])
    assert [one["high"][0].text for one in labelling.proposals(0)] == ["12", "9", "20"]


def test_a_value_that_follows_another_is_proposed_after_it_in_every_record(tmp_path):
    tools = {"saw": "cuts <i>wood</i> to length", "awl": "makes holes", "file": "smooths <i>metal</i>"}
    items = "".join(f"<li><b>{name}</b> - {use}</li>" for name, use in tools.items())
    (tmp_path / "tools.html").write_text(f"<ul>{items}</ul>")
    (project := webfoot.Project(tmp_path / "project")).corpus(tmp_path / "tools.html", lang="en")
    text, uses = project.page(0).page().text, ["cuts wood to length", "makes holes", "smooths metal"]
    records = [{"name": [Mark(name, text.index(name), text.index(name) + len(name))]} for name in tools]
    records[0]["use"] = [Mark(uses[0], text.index(uses[0]), text.index(uses[0]) + len(uses[0]))]
    (labelling := Labelling(project)).save(0, records, done=True, checked=["name"])
    assert [one["use"][0].text for one in labelling.proposals(0)] == uses


def test_a_value_in_a_table_is_proposed_from_its_own_column(tmp_path):
    rows = [("saw", "", "cuts"), ("awl", "<em>(old)</em>", "pierces"), ("file", "", "smooths")]
    cells = "".join(f"<tr><td><b>{name}</b> {note}<td><em>{use}</em>" for name, note, use in rows)
    (tmp_path / "tools.html").write_text(f"<table>{cells}</table>")
    (project := webfoot.Project(tmp_path / "project")).corpus(tmp_path / "tools.html", lang="en")
    text = project.page(0).page().text
    records = [{"name": [Mark(name, text.index(name), text.index(name) + len(name))]} for name, _, _ in rows]
    records[0]["use"] = [Mark("cuts", text.index("cuts"), text.index("cuts") + 4)]
    (labelling := Labelling(project)).save(0, records, done=True, checked=["name"])
    assert [one["use"][0].text for one in labelling.proposals(0)] == ["cuts", "pierces", "smooths"]


def test_the_next_page_is_of_the_same_kind(labelling):
    project, seen = labelling.project, set()
    while (doc := labelling.next_page()) is not None:
        seen.add(doc)
        labelling.skip(doc)
    assert seen == {shop.doc(project, "list-2"), shop.doc(project, "list-3")}


def test_stale_labels_are_refused_but_a_repeated_save_is_not(labelling):
    [(doc, page)] = labelling.pages().items()
    revision = labelling.save(doc, page.records[1:], done=True, revision=page.revision)
    assert labelling.save(doc, page.records[1:], done=True, revision=page.revision) == revision
    assert Labelling(labelling.project).pages()[doc].revision == revision
    with pytest.raises(webfoot.StaleLabelsError):
        labelling.save(doc, page.records[2:], done=True, revision=page.revision)


def test_a_typed_value_is_kept_and_the_file_still_teaches(labelling):
    [(doc, page)] = labelling.pages().items()
    labelling.save(doc, [{**page.records[0], "price": [Mark("free", origin="typed")]}, *page.records[1:]], done=True)
    assert published(labelling)[:2] == [shop.records()[0] | {"price": "free"}, shop.records()[1]]
    assert webfoot.learn(labelling.path).slots == ["name", "price"]


def test_rules_that_were_there_first_are_not_replaced_or_removed(labelling):
    project, doc = labelling.project, shop.doc(labelling.project, "list-2")
    project.add_rules(labelling.rules(), name="given")
    given, before = Labelling(project, "given"), project.rule_set("given").to_yaml()
    assert len(given.proposals(doc)) == shop.PER_LIST
    for done, count in ((True, 2 * shop.PER_LIST), (False, 3 * shop.PER_LIST)):
        given.save(doc, [], done)
        given.publish()
        assert (project.rule_set("given").to_yaml(), project.extract(rules="given")) == (before, count)


def test_labels_on_json_open_again(tmp_path):
    (tmp_path / "a.json").write_text('{"items": [{"name": "Jug"}, {"name": "Mug"}, {"name": "Pot"}]}')
    webfoot.Project(tmp_path / "project").corpus(tmp_path / "a.json")
    labelling = Labelling(tmp_path / "project")
    labelling.save(0, [{"name": [Mark("Jug", 0, 3)]}, {"name": [Mark("Mug", 5, 8)]}], done=False)
    assert [one["name"][0].text for one in labelling.proposals(0)] == ["Jug", "Mug", "Pot"]


def test_a_snapshot_has_every_site_and_folder_of_the_project(tmp_path):
    project = webfoot.Project(tmp_path / "project")
    for name in ("a", "b"):
        shop.write(tmp_path / name)
    (note := tmp_path / "note.txt").write_text("The kiln is hot.")
    with serving(tmp_path / "a") as one, serving(tmp_path / "b") as other:
        for seed in (f"http://127.0.0.1:{port}/list-1.html" for port in (one, other)):
            project.crawl(seed, hosts=seed, include=f"^{seed.rpartition('/')[0]}/", delay=0)
        project.corpus(note)
        (tmp_path / "a/item-3.html").unlink()
        note.write_text("The kiln is cold.")
        taken = project.snapshot()
    assert [snapshot.path for snapshot in project.snapshots()] == [taken.path]
    found = {(change.change, change.page.rpartition("/")[2]) for change in webfoot.changes(project, taken)}
    assert found == {("removed", "item-3.html"), ("changed", "note.txt")}


def test_a_tables_changes_are_those_of_its_corrected_rows(tmp_path):
    shop.write(tmp_path / "shop")
    table, page = webfoot.Collection(tmp_path / "project", "pots"), tmp_path / "shop/list-3.html"
    whole = page.read_text("utf-8")
    os.utime(page, (0, 0))  # Or a change within the same second is "not modified".
    with serving(tmp_path / "shop") as port:
        first = webfoot.scrape(f"http://127.0.0.1:{port}/list-1.html", project=table.project, delay=0)[0]
        table.keep([name := next(column for column in first if first[column] == shop.item(0)["name"])])
        table.listing.rename(name, "name")
        shop.finish(table.listing, 1)
        page.write_text(
            whole.replace(shop.item(17)["name"], "Odd jug").replace(shop.item(16)["price"], "£1.00"), "utf-8"
        )
        found = webfoot.changes(table.project, table.project.snapshot(), pages=False)
    assert [(one.change, one.old, one.new) for one in found] == [
        ("changed", shop.item(16)["price"], "£1.00"),
        ("removed", shop.records()[17], None),
        ("added", None, shop.records()[17] | {"name": "Odd jug"}),
    ]


def test_corrections_reach_the_commands_the_exports_and_the_next_days_scrape(tmp_path, cli):
    shop.write(tmp_path / "shop")
    table, project = webfoot.Collection(tmp_path / "project", "pots"), webfoot.Project(tmp_path / "project")
    with serving(tmp_path / "shop") as port:
        address = f"http://127.0.0.1:{port}/list-1.html"
        first = webfoot.scrape(address, project=table.project, delay=0, details=False)[0]
        table.keep([name := next(column for column in first if first[column] == shop.item(0)["name"])])
        table.listing.rename(name, "name")
        shop.finish(table.listing, 1)
        assert list(webfoot.scrape(project=table.project)) == shop.records()
        assert list(webfoot.scrape(project=tmp_path / "monday", since=table.project)) == shop.records()
        assert list(webfoot.scrape(since=tmp_path / "monday")) == shop.records()
    assert list(project.records()) == list(project.items("pots")) == list(table.project.items()) == shop.records()
    assert list(map(json.loads, cli("records", "-p", "project").stdout.splitlines())) == shop.records()
    project.export_records(tmp_path / "pots.sqlite")
    with closing(sqlite3.connect(tmp_path / "pots.sqlite")) as database:
        assert database.execute("SELECT name, price FROM items").fetchone() == tuple(shop.records()[0].values())


def test_a_snapshot_of_files_differs_only_as_they_do(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes").mkdir()
    for name in ("tide", "wind", "junk", "later"):
        (tmp_path / f"notes/{name}.txt").write_text(f"A note on the {name}.")
    project = webfoot.Project("project")
    project.corpus(["notes", webfoot.Resource("piped", "From a pipe.", "text/plain")], lang="fr", keep_duplicates=True)
    project.remove("notes/junk.txt")
    (tmp_path / "notes/rain.txt").write_text("A note on the rain.")
    taken = project.snapshot()
    project.remove("notes/later.txt")
    assert [(one.change, one.page) for one in webfoot.changes(project, taken)] == [("added", "notes/rain.txt")]
    assert {one.lang for one in taken.documents()} == {"fr"}
    assert "keep_duplicates" in (taken.path / "webfoot.toml").read_text()


@pytest.mark.parametrize("emptied", ["null", '""'])
def test_a_label_that_is_emptied_in_its_file_is_no_value(tmp_path, emptied):
    shop.write(tmp_path / "shop")
    (project := webfoot.Project(tmp_path / "project")).corpus(tmp_path / "shop/list-1.html", lang="en")
    shop.finish(labelling := webfoot.Labelling(project), 1)
    text = labelling.path.read_text("utf-8")
    labelling.path.write_text(text.replace(f'"name": "{shop.item(0)["name"]}"', f'"name": {emptied}'), "utf-8")
    (page,) = webfoot.Labelling(project).pages().values()
    assert page.plain_records() == [{"price": shop.item(0)["price"]}, *shop.records(1)[1:]]


def test_labels_follow_a_page_that_was_damaged_and_added_again(labelling, tmp_path):
    shop.finish(labelling, 2)
    project, (warc,) = labelling.project, labelling.project.path.glob("warc/*.warc.gz")
    before = [page.resource.id for page in labelling.pages().values()]
    (listing,) = stored.listings(folder_of(project), stored.shards(folder_of(project)))
    start = next(row["position"] for row in read_table(listing).to_pylist() if row["id"] == before[0])
    warc.write_bytes(warc.read_bytes()[: start + 40] + warc.read_bytes()[start + 90 :])
    assert project.page(list(labelling.pages())[1]).id == before[1]
    project.corpus(tmp_path / "shop", lang="en")
    assert [project.page(doc).id for doc in labelling.pages()] == before
    shop.finish(labelling, 1)
    assert len(Labelling(project).pages()) == 2
