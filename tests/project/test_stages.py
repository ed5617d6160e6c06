"""The same stage function, alone and in a pool, with workers that die."""

import os

import pyarrow as pa
import pytest
from stage_functions import copy, copy_after_dying_once, die_on_a_page, raise_on_a_page

from webfoot.database import SPILL, connect, copy_to
from webfoot.errors import WebfootError
from webfoot.project import runner as stages
from webfoot.project.folder import Folder
from webfoot.project.runner import build, head_start
from webfoot.tables import write_table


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


@pytest.mark.parametrize("function", [copy, copy_after_dying_once])
def test_a_reduce_with_a_head_start_is_done_once_and_outlives_its_worker(tmp_path, inputs, function):
    inputs[0].write_bytes(bytes(2 << 20))
    started, job = [], (inputs[0],) if function is copy else (inputs[0], str(tmp_path / "died"))
    project = Folder(tmp_path / "a", workers=2, progress=lambda stage, *_: started.append(stage))
    with head_start(project, "copies", function, [job], 1, ".parquet"):
        pass
    (path,) = build(project, "copies", function, [job])
    assert path.read_bytes() == inputs[0].read_bytes()
    assert bool(started) == (function is not copy)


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


def test_a_page_that_always_kills_its_dask_worker_is_named(tmp_path, inputs):
    distributed, dask = pytest.importorskip("distributed"), pytest.importorskip("dask")
    addresses = dict.fromkeys(("dashboard_address", "worker_dashboard_address"), "127.0.0.1:0")
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        distributed.LocalCluster(n_workers=1, host="127.0.0.1", protocol="tcp", **addresses) as cluster,
        pytest.raises(WebfootError, match=r'skip = \["poison.html"\]'),
    ):
        build(Folder(tmp_path / "a", cluster=cluster.scheduler_address), "copies", die_on_a_page, [(inputs[0],)])


def test_a_page_on_which_a_stage_raises_is_named(tmp_path, inputs):
    with pytest.raises(WebfootError, match=r'(?s)IndexError.*skip = \["odd.html"\]'):
        build(Folder(tmp_path / "a"), "copies", raise_on_a_page, [(inputs[0],)])


def test_what_a_killed_job_spilled_is_removed(tmp_path, inputs):
    project = Folder(tmp_path / "a")
    project.create()
    (project.path / "tables" / "copies" / f"{SPILL}left").mkdir(parents=True)
    (file,) = build(project, "copies", copy, [(inputs[0],)])
    assert list(file.parent.iterdir()) == [file]


def fill_with_arrow(out):
    write_table(out, pa.table({"n": range(100_000)}))


def fill_with_duckdb(out):
    with connect(out.parent) as database:
        copy_to(database, "SELECT hash(range) FROM range(100_000)", out)


@pytest.mark.parametrize("function", [fill_with_arrow, fill_with_duckdb])
def test_a_full_disk_is_an_error_that_names_the_project(tmp_path, function):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
    try:
        with pytest.raises(WebfootError, match=r"(?s)my-project.*make room"):
            build(Folder(tmp_path / "my-project"), "copies", function, [()])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("library", ["py3langid", "turbohtml", "wordfreq"])
def test_an_upgrade_of_a_library_that_shapes_results_redoes_the_work(tmp_path, inputs, monkeypatch, library):
    project = Folder(tmp_path / "a")
    (old,) = build(project, "copies", copy, [(inputs[0],)])
    upgrade = tmp_path / "installed" / f"{library}-999.dist-info"
    upgrade.mkdir(parents=True)
    (upgrade / "METADATA").write_text(f"Name: {library}\nVersion: 999\n")
    monkeypatch.syspath_prepend(upgrade.parent)
    monkeypatch.setattr(stages, "_versions", stages._versions.__wrapped__)
    (new,) = build(project, "copies", copy, [(inputs[0],)])
    assert list(new.parent.iterdir()) == [new] != [old]
