"""A project knows its source files wherever they go, and its pages keep their numbers."""

import json
import os
import shutil
from pathlib import Path

import pytest

from webfoot import Project, UsageError, WebfootError
from webfoot.demo.server import serving
from webfoot.project import intake
from webfoot.web.warc.writing import record


@pytest.fixture
def project(tmp_path, monkeypatch):
    (tmp_path / "work/pages").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "work")
    for name in "abc":
        Path(f"pages/{name}.txt").write_text(f"Page {name}.")
    Project("p").corpus("pages", lang="en")
    return Project("p")


def texts(project):
    return dict(zip(*project.sql("SELECT id, text FROM documents ORDER BY id").to_pydict().values(), strict=True))


def count(project):
    return project.sql("FROM pages").num_rows


def rows(*lines):
    Path("r.jsonl").write_text("".join(json.dumps({"text": line}) + "\n" for line in lines))
    return "r.jsonl"


EDITED = {"pages/a.txt": "Page a, edited.", "pages/b.txt": "Page b.", "pages/c.txt": "Page c."}


@pytest.mark.parametrize(
    ("old", "new", "source", "folder"),
    [
        ("work", "moved", "moved/pages", "moved/p"),
        ("work/p", "elsewhere", "work/pages", "elsewhere"),
        ("work/pages", "work/renamed", "work/renamed", "work/p"),
    ],
)
def test_an_edit_replaces_its_page_after_a_move(project, tmp_path, old, new, source, folder):
    (tmp_path / old).rename(tmp_path / new)
    (tmp_path / source / "a.txt").write_text("Page a, edited.")
    (moved := Project(tmp_path / folder)).corpus(tmp_path / source)
    assert texts(moved) == EDITED and count(moved) == 3


def test_a_project_of_format_1_knows_its_files_too(project):
    (project.path / "origins.json").unlink()
    Path("pages/a.txt").write_text("Page a, edited.")
    project.corpus(Path("pages").resolve())
    assert texts(project) == EDITED and count(project) == 3


def test_a_project_of_format_1_knows_a_folder_that_was_renamed(project):
    (project.path / "origins.json").unlink()
    Path("pages").rename("renamed")
    Path("renamed/a.txt").write_text("Page a, edited.")
    project.corpus("renamed")
    assert texts(project) == EDITED and count(project) == 3


def test_a_second_edition_beside_the_first_replaces_nothing_in_format_1(project):
    (project.path / "origins.json").unlink()
    shutil.copytree("pages", "second")
    project.corpus("second")
    assert count(project) == 6


def test_another_folder_with_the_same_file_names_replaces_nothing(project):
    shutil.rmtree("pages")
    Path("other").mkdir()
    Path("other/a.txt").write_text("Something else.")
    project.corpus("other")
    assert count(project) == 4


def test_rows_without_ids_are_known_by_their_content(project):
    project.corpus(rows("One.", "Two."))
    project.corpus(rows("Three.", "Four.", "One."))
    assert sorted(texts(project).values())[:2] == ["Four.", "One."] and len(texts(project)) == count(project) == 7


def test_a_row_that_is_corrected_in_place_is_replaced(project):
    project.corpus(rows("One.", "Twoo.", "Three."))
    project.corpus(rows("One.", "Two.", "Three."))
    assert "Twoo." not in texts(project).values() and count(project) == 6


def test_repeated_ids_are_named(project, caplog):
    Path("r.jsonl").write_text('{"id": "x", "text": "One."}\n{"id": "x", "text": "Two."}\n')
    project.corpus("r.jsonl")
    assert 'an earlier page: 1, such as "x"' in caplog.text


def test_deleted_files_are_named_and_can_be_removed(project, caplog):
    Path("pages/b.txt").unlink()
    project.corpus("pages")
    assert "pages/b.txt" in caplog.text
    assert [(one.kind, one.pages, one.missing) for one in project.sources()] == [("folder", 3, 1)]
    assert project.remove(missing=True) == 1
    assert [(row["id"], row["fate"]) for row in project.pages()] == [("pages/a.txt", "kept"), ("pages/c.txt", "kept")]


def test_a_removed_source_comes_back_when_it_is_added_again(project):
    with pytest.raises(UsageError, match="no source or page"):
        project.remove(["pages", "typo"])
    assert project.remove("pages") == 3 and not project.sources()
    project.corpus("pages")
    assert count(project) == 3


def test_damage_to_one_record_renumbers_no_other(project):
    before = project.sql("SELECT doc, id FROM pages").to_pylist()
    (warc,) = project.path.glob("warc/*.warc.gz")
    warc.write_bytes(warc.read_bytes()[:40] + warc.read_bytes()[90:])
    assert project.sql("SELECT doc, id FROM pages").to_pylist() == before[1:]
    assert project.sql("SELECT doc, id FROM documents").to_pylist() == before[1:]
    assert project.page(before[2]["doc"]).id == before[2]["id"]


def test_a_page_that_rots_in_its_warc_is_named_and_restored_by_its_source(project, caplog):
    (warc,) = project.path.glob("warc/*.warc.gz")
    warc.write_bytes(warc.read_bytes()[:40] + bytes(50) + warc.read_bytes()[90:])
    project.corpus(keep_all=True)
    assert "damaged" in caplog.text
    project.corpus("pages")
    assert len(texts(project)) == count(project) == 3


def write_product(path, name, price):
    notes = " ".join(f"Note {number} tells how the {name} is used and cleaned." for number in range(30))
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(f"<title>{name}</title><p>It costs {price} euros this week. {notes}")


@pytest.mark.parametrize(("first", "second"), [("shop", "moved"), ("shop/1.html", "moved/1.html")])
@pytest.mark.parametrize(("name", "pages"), [("kettle", 4), ("toaster", 5)])
def test_a_renamed_source_is_known_even_if_every_file_was_edited(project, first, second, name, pages):
    write_product("shop/1.html", "kettle", 10)
    project.corpus(first)
    shutil.rmtree("shop")
    write_product("moved/1.html", name, 99)
    project.corpus(second)
    assert count(project) == pages and any("99 euros" in text for text in texts(project).values())


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(project):
    before = Path("pages/a.txt").stat()
    Path("pages/a.txt").write_text("Page z.")
    os.utime("pages/a.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    project.corpus("pages")
    assert texts(project)["pages/a.txt"] == "Page z."


links = pytest.mark.skipif(os.name == "nt", reason="links take privileges there")


@links
def test_a_link_to_a_known_file_adds_nothing(project):
    Path("chosen").mkdir()
    Path("chosen/x.txt").symlink_to("../pages/a.txt")
    Path("all").symlink_to("pages")
    project.corpus(["chosen", "all"])
    assert count(project) == 3


@links
@pytest.mark.parametrize(("link", "below"), [("current", ""), ("current/x.txt", "x.txt")])
def test_a_link_that_is_pointed_at_a_new_version_replaces_the_old(project, link, below):
    Path(link).parent.mkdir(exist_ok=True)
    for month in ("May", "June"):
        Path(month).mkdir()
        Path(month, "x.txt").write_text(f"The text of {month}.")
        Path(link).unlink(missing_ok=True)
        Path(link).symlink_to(Path(month, below).resolve())
        project.corpus("current")
    assert texts(project)["current/x.txt"] == "The text of June." and count(project) == 4


def test_a_new_file_is_named_as_its_neighbours_are(project):
    Path("pages/d.txt").write_text("Page d.")
    project.corpus(Path("pages").resolve())
    assert "pages/d.txt" in texts(project)


def test_a_batch_of_rows_that_makes_way_for_the_next_is_not_doubled(project):
    project.corpus(rows("One.", "Two."))
    Path("r.jsonl").rename("r.1.jsonl")
    project.corpus([rows("Three."), "r.1.jsonl"])
    assert count(project) == 6


def test_a_backup_of_rows_with_ids_does_not_take_the_place_of_their_file(project):
    Path("r.jsonl").write_text('{"id": "urn:1", "text": "One."}')
    project.corpus("r.jsonl")
    shutil.copy("r.jsonl", "backup.jsonl")
    Path("r.jsonl").write_text('{"id": "urn:1", "text": "One, edited."}')
    project.corpus(["r.jsonl", "backup.jsonl"])
    assert texts(project)["urn:1"] == "One, edited."


def test_rows_that_left_their_file_are_named_and_can_be_removed(project, caplog):
    project.corpus(rows("One.", "Two."))
    project.corpus(rows("Two."))
    assert "no longer in their source: 1, such as r.jsonl:1" in caplog.text
    assert project.remove(missing=True) == 1 and texts(project)["r.jsonl:2"] == "Two."


def test_a_removed_page_stays_out_until_it_is_named(project):
    project.remove("pages/b.txt")
    Path("pages/b.txt").write_text("Page b, edited.")
    assert project.corpus("pages").skipped == {"removed earlier": 1} and count(project) == 2
    project.corpus("pages/b.txt")
    assert project.corpus("pages").pages == 3


def test_a_declared_encoding_outlasts_the_next_run(project):
    Path("pages/d.txt").write_bytes("Ł5".encode("cp1250"))
    project.corpus("pages", encoding="cp1257")
    declared = texts(project)["pages/d.txt"]
    project.corpus("pages")
    assert texts(project)["pages/d.txt"] == declared == "Ł5".encode("cp1250").decode("cp1257")


def test_a_folder_may_be_its_own_project(project):
    (own := Project("pages")).run("pages", lang="en")
    assert own.corpus("pages").pages == 3


def test_a_page_that_is_fetched_again_replaces_its_earlier_version(project):
    with serving(Path("pages")) as port:
        for text in ("On Monday.", "On Tuesday."):
            Path("pages/today.txt").write_text(text)
            project.corpus(url := f"http://127.0.0.1:{port}/today.txt", delay=0)
    assert texts(project)[url] == "On Tuesday." and count(project) == 4


def test_a_part_of_a_site_is_removed_until_a_crawl_starts_in_it(project):
    Path("site/blog").mkdir(parents=True)
    for name in ("home", "blog/1", "blog/2", "blogroll"):
        Path(f"site/{name}.html").write_text(f"<p>{name} <a href=/blog/1.html>1</a><a href=/blog/2.html>2</a>")
    with serving(Path("site")) as port:
        seeds = [f"http://127.0.0.1:{port}/{name}.html" for name in ("home", "blogroll")]
        project.crawl(seeds, delay=0, max_pages=3)
        assert project.remove(f"http://127.0.0.1:{port}/blog/") == 1
        project.crawl(seeds, delay=0, max_pages=4)
        assert count(project) == 5
        project.crawl(f"http://127.0.0.1:{port}/blog/1.html", delay=0, max_pages=4)
    assert count(project) == 7


def test_a_read_only_project_answers_even_if_nothing_was_built(tmp_path, monkeypatch):
    (tmp_path / "a.html").write_text("<p>The tide is rising on the coast.")
    with serving(tmp_path) as port:
        (project := Project(tmp_path / "p")).crawl(f"http://127.0.0.1:{port}/a.html", delay=0)
    before, access = sorted(project.path.rglob("*")), os.access
    monkeypatch.setattr(os, "access", lambda path, mode: not Path(path).is_relative_to(project) and access(path, mode))
    assert project.corpus().pages == len(project.search("tide")) == len(project.sources()) == 1
    with pytest.raises(WebfootError, match="is read-only"):
        project.remove(project.sources()[0].name)
    assert sorted(project.path.rglob("*")) == before


def test_large_archives_that_workers_copy_give_the_pages_that_one_reader_does(tmp_path, monkeypatch):
    def append(name, *captures):
        with (tmp_path / "crawl" / name).open("ab") as file:
            for page, text in captures:
                fields = {"WARC-Target-URI": f"http://a.example/{page}", "WARC-Date": "2026-01-01T00:00:00Z"}
                file.write(record("resource", "text/html", f"<p>{text}</p>".encode(), fields))

    def pages(one):
        one.corpus([tmp_path / "crawl"])
        return one.sql("SELECT id, text FROM documents ORDER BY doc").to_pylist()

    (tmp_path / "crawl").mkdir()
    append("1.warc.gz", ("a", "First"), ("b", "Second"))
    append("2.warc.gz", ("a", "First"), ("b", "Second, edited"), ("c", "Third"))
    plain, copied = Project(tmp_path / "plain"), Project(tmp_path / "copied", workers=2)
    expected = pages(plain)
    monkeypatch.setattr(intake, "_LARGE_ARCHIVE", 0)
    assert pages(copied) == pages(copied) == expected
    assert (len(expected), len(list(copied.path.glob("warc/*.warc.gz")))) == (4, 2)
    append("2.warc.gz", ("d", "Fourth"))
    assert pages(copied) == pages(plain) != expected


def test_a_file_deleted_from_a_folder_that_moved_is_missing_from_its_new_place(project, caplog):
    Path("pages/b.txt").unlink()
    Path("pages").rename("renamed")
    project.corpus("renamed")
    assert "no longer in their source: 1, such as pages/b.txt" in caplog.text
    assert [(Path(one.name).name, one.pages, one.missing) for one in project.sources()] == [("renamed", 3, 1)]
    Path("renamed/b.txt").write_text("Quite another page.")
    project.corpus("renamed")
    assert texts(project)["pages/b.txt"] == "Quite another page." and count(project) == 3


def test_what_was_skipped_in_a_source_is_forgotten_with_it(project):
    Path("pages/logo.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    assert project.corpus(["pages", rows("One.")]).skipped == {"not a page": 1}
    project.remove("pages/a.txt")
    assert project.corpus().skipped == {"not a page": 1}
    project.remove("pages")
    assert project.corpus().skipped == {}


def test_a_folder_that_took_the_name_of_another_is_removed_alone(project):
    Path("pages").rename("archive")
    project.corpus("archive")
    Path("pages").mkdir()
    Path("pages/a.txt").write_text("The first page of this year.")
    project.corpus("pages")
    assert list(texts(project)) == ["pages/a.txt", "pages/a.txt#2", "pages/b.txt", "pages/c.txt"]
    with pytest.raises(UsageError, match=r"id of the page from .*archive.a\.txt, and also the path of another file"):
        project.remove("pages/a.txt")
    Path("pages/a.txt").write_text("The first page of this year, edited.")
    project.corpus("pages")
    assert texts(project)["pages/a.txt#2"].endswith("edited.") and count(project) == 4
    assert project.remove("pages") == 1
    assert [(Path(one.name).name, one.pages) for one in project.sources()] == [("archive", 3)]


@pytest.mark.parametrize("named", [False, True])
def test_a_version_under_a_new_name_is_kept_before_the_deleted_one(project, named):
    for name, price in (("shop/kettle.html", 10), ("shop/kettle-v2.html", 12)):
        write_product(name, "kettle", price)
        project.corpus(name if named else "shop")
        Path(name).unlink()
    fates = {row["id"]: row["fate"] for row in project.pages(containing="kettle")}
    assert fates == {"shop/kettle.html": "near duplicate", "shop/kettle-v2.html": "kept"}


def test_backups_beside_a_page_are_read_only_when_named(project):
    for suffix in ("", ".bak", ".orig", "~"):
        write_product(f"shop/kettle.html{suffix}", "kettle", len(suffix))
    project.corpus("shop")
    assert [row["id"] for row in project.pages(containing="kettle")] == ["shop/kettle.html"]
    project.corpus("shop/kettle.html.bak")
    assert count(project) == 5


def test_a_project_is_a_source_like_a_folder(project):
    (merged := Project("merged")).corpus("p")
    assert [(one.name, one.kind, one.pages) for one in merged.sources()] == [(str(project.path), "project", 3)]
    merged.remove("pages/b.txt")
    Path("pages/a.txt").write_text("Page a, edited.")
    project.corpus("pages")
    project.remove("pages/c.txt")
    merged.corpus("p")
    assert merged.remove(missing=True) == 1
    assert texts(merged) == {"pages/a.txt": "Page a, edited."}
    assert merged.remove("p") == 1
    merged.corpus("p")
    assert list(texts(merged)) == ["pages/a.txt", "pages/b.txt"]
