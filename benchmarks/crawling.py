"""The spider beside wget and Scrapy on Debian's manuals, and its frontier with millions of URLs.

The manuals link to the whole web, so run this where only loopback exists:

    unshare -rn sh -c 'ip link set lo up; python benchmarks/crawling.py --peers PYTHON'
"""

import argparse
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from measuring import WEBFOOT, Cost, measure, print_table
from warcio.archiveiterator import ArchiveIterator

from webfoot.crawl.frontier import Frontier, QueuedUrl, Role
from webfoot.project.folder import Folder

MANUALS = {
    "127.0.0.1": "doc/python3.11/html",
    "127.0.0.2": "doc/postgresql-doc-15/html",
    "127.0.0.3": "doc/debian-handbook/html",
    "127.0.0.4": "debian-reference",
}
PORT = 8080
SEEDS = [f"http://{host}:{PORT}/" for host in MANUALS]
QUEUED_HOSTS = 20_000


@contextmanager
def nginx(share: Path, scratch: Path) -> Iterator[None]:
    servers = "".join(f"server {{ listen {host}:{PORT}; root {share / root}; }}" for host, root in MANUALS.items())
    temporary = "".join(f"{k}_temp_path {scratch};" for k in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (scratch / "nginx.conf").write_text(
        f"""user root; daemon off; master_process off; events {{}}
        pid {scratch}/nginx.pid; error_log {scratch}/nginx.log;
        http {{ include /etc/nginx/mime.types; access_log off; autoindex on; {temporary} {servers} }}"""
    )
    with subprocess.Popen(["nginx", "-c", scratch / "nginx.conf"]) as server:
        try:
            while not (scratch / "nginx.pid").exists() and server.poll() is None:
                time.sleep(0.05)
            yield
        finally:
            server.terminate()


def html_pages(folder: Path) -> int:
    count = 0
    for path in folder.rglob("*.warc.gz"):
        with path.open("rb") as file:
            heads = (record.http_headers for record in ArchiveIterator(file) if record.rec_type == "response")
            count += sum(head.get_statuscode() == "200" and "html" in head["Content-Type"] for head in heads)
    return count


def webfoot(folder: Path) -> tuple[int, Cost]:
    cost = measure([*WEBFOOT, "crawl", *SEEDS, "-p", folder, "--delay", 0, "--no-documents", "--render", "never"])
    return html_pages(folder), cost


def wget(folder: Path) -> tuple[int, Cost]:
    options = ["-q", "-r", "-l", "inf", "--follow-tags=a,area,frame,iframe", "--delete-after", "--no-warc-keep-log"]
    skipped = "png,jpg,svg,pdf,epub,gz,bz2,zip"
    cost = measure(["wget", *options, "--warc-file=crawl", "-R", skipped, *SEEDS], folder, statuses=(0, 8))
    return html_pages(folder), cost


def scrapy(python: str) -> tuple[int, Cost]:
    cost = measure([python, Path(__file__).resolve().parent / "peers/scrapy_spider.py", *SEEDS])
    return int(cost.output), cost


def compare(peers: str | None, runs: int, scratch: Path) -> None:
    crawlers: dict[str, Callable[[Path], tuple[int, Cost]]] = {"webfoot, gzip WARC": webfoot, "wget, gzip WARC": wget}
    if peers:
        crawlers["Scrapy, uvloop, LinkExtractor, no output"] = lambda _: scrapy(peers)
    results: dict[str, list[tuple[int, Cost]]] = {name: [] for name in crawlers}
    for _ in range(runs):
        for name, crawler in crawlers.items():
            with tempfile.TemporaryDirectory(dir=scratch) as folder:
                results[name].append(crawler(Path(folder)))
    medians = {name: sorted(found, key=lambda result: result[1].cpu)[runs // 2] for name, found in results.items()}
    print_table(
        ["Crawler", "HTML pages", "CPU s", "Pages per CPU s", "Peak MB"],
        [(name, n, f"{c.cpu:.2f}", f"{n / c.cpu:.0f}", f"{c.peak_mb:.0f}") for name, (n, c) in medians.items()],
    )


def fill(project: Path, count: int, burst: int) -> None:
    """Queue URLs as pages bring them: a `burst` of one host at a time, the hosts in turn."""
    Folder(project).create()
    with closing(Frontier(project / "frontier.sqlite")) as frontier:
        for n in range(count):
            host = n // burst % QUEUED_HOSTS
            site = f"127.1.{host >> 8}.{host & 255}:{PORT}"
            url = f"http://{site}/section-{n % 97}/a-page-with-a-title-of-usual-length-{n}.html"
            frontier.add(frontier.host_number(site), QueuedUrl(url, 2, Role.LINK))
            if n % 20_000 == 0:
                frontier.commit()
        frontier.commit()


def large_frontier(count: int, burst: int, scratch: Path) -> None:
    """Fill a frontier, then crawl the manuals with all of it in scope. Its own hosts are refused as private."""
    project = scratch / "large"
    filling = measure([sys.executable, __file__, "--fill", project, "--urls", count, "--burst", burst])
    size = (project / "frontier.sqlite").stat().st_size
    crawling = measure([*WEBFOOT, "crawl", *SEEDS, "-p", project, "--delay", 0, "--scope", r"^127\."])
    figures = f"{count:,}", f"{count / filling.cpu:,.0f}", f"{size / 1e9:.2f}", f"{filling.peak_mb:.0f}"
    print_table(
        ["URLs queued", "Inserts per CPU s", "Disk GB", "Peak MB, filling", "Peak MB, crawling", "Pages", "CPU s"],
        [(*figures, f"{crawling.peak_mb:.0f}", html_pages(project), f"{crawling.cpu:.1f}")],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", nargs="?", type=Path, default="/usr/share", help="where Debian's manuals are installed")
    parser.add_argument("--peers", metavar="PYTHON", help="an interpreter with peers/crawling.txt installed")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--urls", type=int, help="measure a frontier of this size instead")
    parser.add_argument("--burst", type=int, default=20, help="how many URLs of one host arrive together")
    parser.add_argument("--fill", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.fill:
        return fill(arguments.fill, arguments.urls, arguments.burst)
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        parser.error("run this in a network namespace that has only loopback")
    with tempfile.TemporaryDirectory() as folder, nginx(arguments.data, Path(folder)):
        if arguments.urls:
            return large_frontier(arguments.urls, arguments.burst, Path(folder))
        return compare(arguments.peers, arguments.runs, Path(folder))


if __name__ == "__main__":
    main()
