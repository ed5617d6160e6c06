import json
import os
import random
import shutil
import subprocess
import sys

import pytest
from sample_index import add, ids, make

from webfoot import Project
from webfoot.project.folder import Folder
from webfoot.project.searching import IndexSummary

WORDS = ["wind", "power", "turbine", "blade", "tower", "grid", "storage", "battery", "market", "price", "coast"]
QUERIES = {str(size): " ".join(WORDS[:size]) for size in range(1, len(WORDS))}


def texts(first, stop):
    return {f"d{n}": " ".join(random.Random(n).choices(WORDS, k=5 + n % 60)) + "." for n in range(first, stop)}


def results(project):
    return [[(match.id, match.score) for match in matches] for _, matches in project.search_batch(QUERIES)]


def files(project):
    return {path: path.stat().st_mtime_ns for path in project.path.rglob("[!.]*") if path.is_file()}


@pytest.fixture(scope="module")
def at_once(tmp_path_factory):
    return results(make(tmp_path_factory.mktemp("once"), texts(0, 900)))


@pytest.fixture
def growing(tmp_path):
    """A project whose index lacks its last batch."""
    project = make(tmp_path, texts(300, 900))
    project.index()
    return add(project, texts(0, 300))


def test_a_batch_is_indexed_alone_and_scores_as_if_all_came_at_once(growing, at_once):
    assert Project(growing.path, workers=2).index() == IndexSummary(900, 300)
    assert results(growing) == at_once


def test_a_second_index_writes_nothing_even_after_a_move(tmp_path):
    project = make(tmp_path, texts(0, 20))
    assert str(project.index()) == "Index: 20 documents (20 indexed now)."
    expected = results(project)
    moved = Project(project.path.rename(tmp_path / "moved"))
    before = files(moved)
    assert str(moved.index()) == "Index: 20 documents (up to date)."
    assert (results(moved), files(moved)) == (expected, before)


def test_a_replaced_page_leaves_no_trace_and_spares_other_shards(tmp_path, at_once):
    project, source = make(tmp_path, texts(100, 900)), tmp_path / "edited.jsonl"
    project.index()
    for version in (texts(0, 100) | {"d7": "wind " * 500 + "obsolete"}, texts(0, 100)):
        source.write_text("".join(json.dumps({"id": name, "text": text}) + "\n" for name, text in version.items()))
        project.corpus(source, lang="en")
        assert project.index() == IndexSummary(900, 100)
    assert ids(project, "obsolete") == []
    assert results(project) == at_once


def test_an_open_index_follows_what_another_process_changes(tmp_path, cli):
    project = make(tmp_path, {"old": "Wind farms."})
    assert ids(project, "wind") == ids(project, "wind") == ["old"]
    (tmp_path / "new.jsonl").write_text('{"id": "new", "text": "Wind."}')
    cli("corpus", "new.jsonl", "-p", "project", "--lang", "en")
    assert ids(project, "wind") == ["new", "old"]
    project.corpus(only_lang="fr")
    assert ids(project, "wind") == []
    assert project.index().documents == 0


@pytest.mark.parametrize("stage", ["entries", "search-index"])
def test_a_file_cut_short_is_mended(tmp_path, stage):
    project = make(tmp_path, texts(0, 20))
    expected = results(project)
    copy = Project(shutil.copytree(project.path, tmp_path / "copy"))
    (path,) = (copy.path / "tables" / stage).iterdir()
    path.write_bytes(path.read_bytes()[:100])
    assert results(copy) == expected


FAULTS = {"killed": "os._exit(9)", "full disk": "setrlimit(RLIMIT_FSIZE, (3000, 3000))"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")
@pytest.mark.parametrize("fault", FAULTS)
def test_a_rerun_mends_an_interrupted_update(growing, at_once, fault):
    script = (
        "import os, sys; from resource import *; from webfoot import Project; "
        f"Project(sys.argv[1], progress=lambda stage, *_: stage == 'search-index' and {FAULTS[fault]}).index()"
    )
    done = subprocess.run([sys.executable, "-c", script, growing.path], capture_output=True, text=True)
    assert "WebfootError" in done.stderr if fault == "full disk" else done.returncode == 9
    assert growing.index().added == 0
    assert results(growing) == at_once


def test_indexing_tags_nothing(tmp_path):
    project = make(tmp_path, texts(0, 5))
    assert project.refine("wind").narrower
    assert not (project.path / "tables" / "tokens").exists()


@pytest.mark.parametrize("indexed", [True, False])
def test_a_read_only_project_is_searched_and_left_as_it_is(tmp_path, monkeypatch, indexed):
    project = make(tmp_path, {"a": "Wind farms.", "b": "Tides."})
    if indexed:
        project.index()
    before, access = files(project), os.access
    # Permissions do not bind the superuser, as whom tests may run.
    monkeypatch.setattr(os, "access", lambda path, mode: path != project.path and access(path, mode))
    monkeypatch.setattr(Folder, "lock", pytest.fail)
    assert ids(project, "wind") == [line.id for line in project.concordance("wind")] == ["a"]
    assert files(project) == before


@pytest.mark.parametrize(("name", "stays"), [("catalogue.arrow", False), ("notes.txt", True)])
def test_only_the_index_of_an_earlier_version_is_removed(tmp_path, name, stays):
    project = make(tmp_path, {"a": "Wind farms."})
    (folder := project.path / "index").mkdir()
    (folder / name).touch()
    project.index()
    assert folder.exists() == stays
