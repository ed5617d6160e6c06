"""Time every command and every call of the API, on a tiny input and on a large one.

    python benchmarks/sweep.py DATA FOLDER [--documents 3458] [--only REGEX]

Tiny: the demo's site and labels, and a treebank of 50 sentences. Large: generated French pages (generated_corpus.py),
19 labelled forecasts, and Sequoia's training part. `few` is the first 100 pages of `site`.
FOLDER keeps the generated pages. All run with one worker, in order.
A command is timed as a whole process. The calls share one process, so each import and model counts only once, at its
first use on the tiny input. `serve` and `Labelling` are timed by app.py.
"""

import argparse
import contextlib
import gzip
import inspect
import lzma
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import typer
from generated_corpus import generate
from measuring import WEBFOOT, measure, print_table

import webfoot
from webfoot.cli.main import app

COMMANDS = (
    "--help",
    "demo",
    "crawl {url} -p crawled --delay 0",
    "sites {url} --delay 0",
    "text site",
    "tag site",
    "terms site",
    "segment site",
    "train-tagger treebank.conllu --lang fr -o model.npz",
    "learn {labels} -o rules.yaml",
    "evaluate {labels} --repeats 1",
    "rules rules.yaml",
    "extract rules.yaml few",
    "extract ../tiny/rules.yaml site",
    "corpus site -p staged",
    "index -p staged",
    "run site -p project",
    "run -p project",
    "terms -p project",
    "terms -p project --since 2025",
    "words -p project",
    "concordance énergie -p project",
    "collocates énergie -p project",
    "trends énergie -p project",
    "compare ../tiny/project project",
    "search 'énergie éolienne' -p project",
    "stats -p project",
    "lexicon -p project",
    "report -p project -o new.html",
    "sql -p project 'SELECT lang, count(*) FROM documents GROUP BY lang'",
    "add-rules ../tiny/rules.yaml -p project",
    "records -p project",
    "remove-rules rules -p project",
    "ngrams -p project",
    "sketch énergie -p project",
    "discover few",
    "scrape {url} --delay 0 --max-pages 100 -o items.csv",
    "changes project crawled",
    "relearn ../tiny/rules.yaml ../tiny/few ../tiny/few -o relearned.yaml",
    "sources -p project",
    "pages -p project",
    "remove --missing -p project",
    *(f"export -p project -f {name} -o out-{name}" for name in ("jsonl", "tei", "smart", "conllu", "vertical", "txt")),
)
CALLS = (
    "webfoot.read(site)",
    "webfoot.text(page)",
    "webfoot.segment(page)",
    "webfoot.documents(site)",
    "webfoot.sites(url, delay=0)",
    "webfoot.tag(site)",
    "webfoot.conllu(site)",
    "webfoot.terms(site)",
    "webfoot.frequencies(site)",
    "webfoot.concordance(site, 'énergie')",
    "webfoot.collocates(site, 'énergie')",
    "webfoot.trends(site, 'énergie')",
    "webfoot.compare(page, site)",
    "webfoot.train_tagger('treebank.conllu', 'model.npz', lang='fr')",
    "webfoot.learn(labels)",
    "webfoot.evaluate(labels, repeats=1)",
    "webfoot.load_rules('rules.yaml')",
    "webfoot.extract_all(rules, site)",
    "rules.extract(page)",
    "rules.explain(page)",
    "rules.columns(), rules.describe()",
    "rules.save('saved.yaml'), rules.load('saved.yaml')",
    "rules.from_yaml(rules.to_yaml(), 'rules.yaml')",
    "new.crawl(url, delay=0)",
    "new.corpus()",
    "new.index()",
    "new.run()",
    "project.page(0)",
    "project.documents()",
    "project.export('out.parquet')",
    "project.stats()",
    "project.lexicon()",
    "project.terms(50)",
    "project.terms(50, by='frequency', offset=1000)",
    "project.terms(50, containing='éolien')",
    "project.terms(50, since=2025)",
    "project.occurrences(project.terms(1)[0].term_id, 50)",
    "project.concordance('énergie')",
    "project.frequencies()",
    "project.collocates('énergie')",
    "project.trends('énergie')",
    "project.compare('../tiny/project')",
    "project.search('énergie éolienne')",
    "project.search_batch({'1': 'énergie éolienne'})",
    "project.count_hits('énergie éolienne')",
    "project.refine('énergie éolienne')",
    "project.sql('SELECT count(*) FROM phrases')",
    "project.report(output='newer.html')",
    "project.add_rules(rules, name='r'), project.rule_sets()",
    "project.records()",
    "project.fill_rates()",
    "project.export_records('records.sqlite')",
    "project.extract(), project.rule_set('r'), project.record_columns()",
    "project.remove_rules('r')",
    "project.ngrams()",
    "project.sketch('énergie')",
    "project.sources()",
    "project.pages()",
    "project.remove(missing=True)",
    "webfoot.ngrams(site)",
    "webfoot.sketch(site, 'énergie')",
    "webfoot.discover(Path('few'))",
    "webfoot.scrape(url, delay=0, max_pages=100)",
    "webfoot.changes(project, new)",
    "webfoot.relearn(rules, Path('../tiny/few'), Path('../tiny/few'))",
    "webfoot.write_terms(project.terms(1000), 'terms.xlsx')",
    "webfoot.write_rows(project.documents(), 'documents.csv')",
)
UNTIMED = {
    # They need a bilingual corpus, a scraped project or a styled page.
    "webfoot": "align parallel_concordance "
    # They are small, or are the inside of a call above.
    "announce_output decode draw_trends is_project is_url iter_terms load_domain open_output output_format printable "
    "read_glossary read_list read_queries segment_ranges stats tabulate tune_process write_run",
    "project": "assets items join_records snapshot "
    "crawl_summary decide declare_language exists has_pages snapshots sql_batches stamp tables term upload",
}
LABELS = {"tiny": "labels.csv", "large": "labels.jsonl"}
_SERVER = """
import pathlib, sys
from webfoot.demo.server import serving
with serving(pathlib.Path("site")) as port:
    print(port, flush=True)
    sys.stdin.read()
"""


def untimed():
    """The commands, functions and methods that the lists lack."""
    commands = set(typer.main.get_command(app).commands) - {"serve"} - {one.split()[0] for one in COMMANDS}
    owners = {"webfoot": webfoot, "project": webfoot.Project, "rules": webfoot.Rules}
    public = {
        f"{owner}.{name}"
        for owner, space in owners.items()
        for name in dir(space)
        if name[0] != "_" and inspect.isroutine(getattr(space, name)) and name not in UNTIMED.get(owner, "").split()
    }
    return commands | public - set(re.findall(r"\w+\.\w+", " ".join(CALLS).replace("new.", "project.")))


def prepare(data, folder, documents):
    """Give the folders `tiny` and `large` the same names for their inputs."""
    from webfoot.demo.site import write_sample

    tiny, large, source = folder / "tiny", folder / "large", folder / str(documents)
    generate(data, source, documents)
    for side in (tiny, large):
        shutil.rmtree(side, ignore_errors=True)
    write_sample(tiny)
    (large / "site").mkdir(parents=True)
    for number, page in enumerate(webfoot.read(*sorted(source.glob("*.warc.gz")))):
        (large / "site" / f"{number}.html").write_bytes(page.content)
    (large / "site" / "index.html").write_text("".join(f'<a href="{n}.html">{n}</a>' for n in range(number + 1)))
    for side in (tiny, large):
        (side / "few").mkdir()
        for number, path in enumerate(sorted((side / "site").rglob("*.html"))[:100]):
            shutil.copy(path, side / "few" / f"{number}.html")
    (large / LABELS["large"]).write_bytes(gzip.decompress((data / "weather" / "html.jsonl.gz").read_bytes()))
    treebank = lzma.decompress((data / "treebanks" / "fr_sequoia-train.conllu.xz").read_bytes())
    (large / "treebank.conllu").write_bytes(treebank)
    (tiny / "treebank.conllu").write_bytes(b"\n\n".join([*treebank.split(b"\n\n")[:50], b""]))


@contextlib.contextmanager
def served(side):
    """The URL of a side's site. The server is a process apart, so that its CPU time is not counted."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", _SERVER], cwd=side, **pipes) as server:
        yield f"http://127.0.0.1:{int(server.stdout.readline())}/index.html"


def time_command(command, side, url):
    words = shlex.split(command.format(url=url, labels=LABELS[side.name]))
    known = typer.main.get_command(app).commands.get(words[0])
    alone = ["--workers", 1] if known and any(one.name == "workers" for one in known.params) else []
    cost = measure([*WEBFOOT, *words, *alone], side)
    return f"{cost.cpu:.2f} ({cost.peak_mb:.0f})"


def time_call(call, side, url):
    with contextlib.chdir(side):
        pages = sorted(Path("few").iterdir(), key=lambda path: path.stat().st_size)
        names = {
            "webfoot": webfoot,
            "Path": Path,
            "url": url,
            "site": Path("site"),
            "page": pages[-1].read_text(encoding="utf-8"),
            "labels": Path(LABELS[side.name]),
            "rules": webfoot.load_rules("../tiny/rules.yaml"),
            "project": webfoot.Project("project"),
            "new": webfoot.Project("new"),
        }
        started = time.process_time()
        if isinstance(result := eval(call, names), Iterator):
            deque(result, 0)
        return f"{time.process_time() - started:.3f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--documents", type=int, default=3458)
    parser.add_argument("--only", default="", help="time only what matches, on the files that a whole sweep left")
    arguments = parser.parse_args()
    if missing := untimed():
        raise SystemExit(f"Add these to the sweep: {', '.join(sorted(missing))}")
    folder = arguments.folder.resolve()
    if not arguments.only:
        prepare(arguments.data, folder, arguments.documents)
    with contextlib.ExitStack() as stack:
        sides = [(folder / name, stack.enter_context(served(folder / name))) for name in LABELS]
        tables = ("Command: CPU s (peak MB)", COMMANDS, time_command), ("Call: CPU s", CALLS, time_call)
        for title, cases, cost in tables:
            rows = []
            for one in filter(re.compile(arguments.only).search, cases):
                rows.append([f"`{one}`", *(cost(one, *side) for side in sides)])
                print(*rows[-1], file=sys.stderr)
            print_table([title, "Tiny", "Large"], rows)


if __name__ == "__main__":
    main()
