"""Run generated corpora from WARC to report, and print what each stage costs.

    python benchmarks/scale.py DATA FOLDER [--documents 34586 345860] [--workers 2]

FOLDER keeps the generated WARC files for the next time, and the projects. The paper's size needs about 16 GB there.
Each run is `Project.run` in a process of its own, which notes the CPU time of all its processes as stages end.
"""

import argparse
import json
import shutil
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil
from generated_corpus import PAPER_DOCUMENTS, generate
from measuring import measure, print_table


def cpu_so_far():
    me = psutil.Process()
    return sum(sum(process.cpu_times()[:4]) for process in [me, *me.children(recursive=True)])


def disk_mb(folder):
    total = 0
    for path in Path(folder).rglob("*"):
        with suppress(FileNotFoundError):
            total += path.stat().st_size
    return total / 1e6


def run_project(source, folder, workers):
    """Print, as JSON, the CPU and wall seconds of each stage and what the project came to hold."""
    from webfoot.parallel import tune_process

    tune_process()
    import webfoot

    cpu, wall, disks = Counter(), Counter(), [0]
    last = cpu_so_far(), time.monotonic()

    def note(stage, done, total):
        nonlocal last
        if done == total:
            disks.append(disk_mb(folder))
        now = cpu_so_far(), time.monotonic()
        name = stage if done else "between stages"
        cpu[name] += now[0] - last[0]
        wall[name] += now[1] - last[1]
        last = now

    project = webfoot.Project(folder, workers=int(workers), progress=note)
    summary = project.run(Path(source))
    note("between stages", 0, None)
    counts = {"kept": summary.corpus.kept, "dropped": summary.corpus.dropped}
    print(json.dumps({"cpu": cpu, "wall": wall, "peak disk": max(disks), **counts}))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--documents", type=int, nargs="+", default=[PAPER_DOCUMENTS // 10, PAPER_DOCUMENTS])
    parser.add_argument("--workers", type=int, nargs="+", default=[2])
    arguments = parser.parse_args()
    totals, stages = [], {}
    for documents in arguments.documents:
        source = arguments.folder / str(documents)
        planted = generate(arguments.data, source, documents)
        for workers in arguments.workers:
            project = arguments.folder / f"project-{documents}-{workers}"
            shutil.rmtree(project, ignore_errors=True)
            cost = measure([sys.executable, __file__, "--run", source, project, workers])
            found = stages[f"{documents:,}, {workers} workers"] = json.loads(cost.output)
            counts = sum(found["kept"].values()), planted["words"], planted["mirrors"], sum(found["dropped"].values())
            costs = cost.wall, cost.cpu, cost.peak_mb, disk_mb(project), found["peak disk"]
            totals.append([*(f"{count:,}" for count in counts), workers, *(f"{value:,.0f}" for value in costs)])
    header = [
        "Documents kept",
        "Words",
        "Mirrors planted",
        "Dropped",
        "Workers",
        "Wall s",
        "CPU s",
        "Peak MB",
        "Disk MB",
        "Most disk at a stage's end, MB",
    ]
    print_table(header, totals)
    names = dict.fromkeys(name for run in stages.values() for name in run["cpu"])
    print_table(
        ["Stage: CPU s (wall s)", *stages],
        (
            [name, *(f"{run['cpu'].get(name, 0):,.1f} ({run['wall'].get(name, 0):,.1f})" for run in stages.values())]
            for name in names
        ),
    )


if __name__ == "__main__":
    run_project(*sys.argv[2:]) if sys.argv[1:2] == ["--run"] else main()
