"""A project knows its source files wherever they go, and its pages keep their numbers."""

import json
import shutil
from pathlib import Path

import pytest

from webfoot import Project, UsageError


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
