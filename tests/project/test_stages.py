"""The same stage function, alone and in a pool, with workers that die."""

import os

import pytest
from stage_functions import copy, copy_after_dying_once, die_on_a_page

from webfoot.errors import WebfootError
from webfoot.project.folder import Folder
from webfoot.project.stages import build


@pytest.fixture
def inputs(tmp_path):
    """Files that are large enough together to be worth a pool."""
    paths = [tmp_path / f"input-{n}" for n in range(3)]
    for n, path in enumerate(paths):
        path.write_bytes(bytes([n]) * 400_000)
    return paths


def test_a_pool_writes_the_files_of_a_single_process_and_passes_on_warnings(tmp_path, inputs, caplog):
    alone = build(Folder(tmp_path / "a"), "copies", copy, [(path,) for path in inputs])
    caplog.clear()
    pooled = build(Folder(tmp_path / "b", workers=2), "copies", copy, [(path,) for path in inputs])
    assert [path.name for path in pooled] == [path.name for path in alone]
    assert len(caplog.messages) == 3
    assert f"copied by {os.getpid()}" not in caplog.messages


def test_stale_files_go_and_foreign_ones_stay(tmp_path, inputs):
    project = Folder(tmp_path / "a")
    (old,) = build(project, "copies", copy, [(inputs[0],)])
    (old.parent / "mine.parquet").touch()
    (new,) = build(project, "copies", copy, [(inputs[1],)])
    assert {path.name for path in old.parent.iterdir()} == {new.name, "mine.parquet"}


def test_a_worker_that_dies_once_costs_nothing(tmp_path, inputs):
    jobs = [(path, str(tmp_path / "died")) for path in inputs]
    files = build(Folder(tmp_path / "a", workers=2), "copies", copy_after_dying_once, jobs)
    assert (tmp_path / "died").exists()
    assert [path.read_bytes() for path in files] == [path.read_bytes() for path in inputs]


def test_a_page_that_always_kills_its_worker_is_named(tmp_path, inputs):
    with pytest.raises(WebfootError, match=r'skip = \["poison.html"\]'):
        build(Folder(tmp_path / "a", workers=2), "copies", die_on_a_page, [(path,) for path in inputs])
