"""The main job, undisturbed and under faults."""

import os
import random
import shutil
import subprocess
import sys
import time

import pytest
from sample_project import contents, write_sources

import webfoot
from webfoot.project import intake

SMALL_SHARDS = """
import sys
from webfoot.cli.main import main
from webfoot.project import intake
intake.SHARD_PAGES = 20
main()
"""


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    return write_sources(tmp_path_factory.mktemp("sources"))


def command(sources, folder):
    files, rules = sources
    return [sys.executable, "-c", SMALL_SHARDS, "run", *files, "--rules", rules, "-p", folder, "--workers", "1"]


@pytest.fixture(scope="module")
def undisturbed(sources, tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed") / "project"
    subprocess.run(command(sources, folder), check=True)
    return folder, contents(folder)


def files_of(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file() and "lock" not in path.name}


def test_a_second_run_does_no_work(sources, undisturbed):
    folder, stages = undisturbed[0], []
    before = files_of(folder)
    summary = webfoot.Project(folder, progress=lambda stage, *_: stages.append(stage)).run(sources[0], rules=sources[1])
    assert (stages, files_of(folder)) == ([], before)
    assert summary.corpus.dropped["duplicate"] == 7


def test_a_run_that_is_killed_again_and_again_ends_with_the_same_tables(sources, undisturbed, tmp_path):
    chance, folder = random.Random(0), tmp_path / "project"
    for stage in ("warc", "tables/blocks", "tables/sketches", "tables/tokens", "tables/search-index", "tables/records"):
        with subprocess.Popen(command(sources, folder), stderr=subprocess.DEVNULL) as process:
            while not (folder / stage).exists():
                assert process.poll() is None
                time.sleep(0.002)
            time.sleep(chance.uniform(0, 0.02))
            process.kill()
    subprocess.run(command(sources, folder), check=True)
    assert contents(folder) == undisturbed[1]


@pytest.mark.parametrize("limit", [4_000, 16_000])
def test_a_run_that_cannot_write_says_so_and_goes_on_later(sources, undisturbed, tmp_path, limit):
    resource = pytest.importorskip("resource")
    full = subprocess.run(
        command(sources, tmp_path / "project"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        capture_output=True,
        text=True,
    )
    assert full.returncode == 1
    assert full.stderr.startswith("Error: ")
    subprocess.run(command(sources, tmp_path / "project"), check=True)
    assert contents(tmp_path / "project") == undisturbed[1]


def test_truncated_files_of_every_stage_are_made_again(undisturbed, tmp_path):
    folder = shutil.copytree(undisturbed[0], tmp_path / "project")
    for stage in (folder / "tables").iterdir():
        victim = min(stage.glob("[!.]*"))
        os.truncate(victim, victim.stat().st_size // 2)
    webfoot.Project(folder).run()
    assert contents(folder) == undisturbed[1]


def test_a_cluster_gives_the_same_tables_though_a_worker_is_killed(sources, undisturbed, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    psutil = pytest.importorskip("psutil")
    monkeypatch.setattr(intake, "SHARD_PAGES", 20)
    addresses = dict.fromkeys(("dashboard_address", "worker_dashboard_address"), "127.0.0.1:0")
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", protocol="tcp", **addresses
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        victims = [psutil.Process(pid) for pid in client.run(os.getpid).values()][:1]

        def kill_midway(stage, done, total):
            if stage == "blocks" and done == 1 and victims:
                victims.pop().kill()

        project = webfoot.Project(tmp_path / "project", cluster=cluster.scheduler_address, progress=kill_midway)
        project.run(sources[0], rules=sources[1])
        assert not victims
        assert any(client.run(lambda: "webfoot.project.stages.tokens" in __import__("sys").modules).values())
    assert contents(tmp_path / "project") == undisturbed[1]
