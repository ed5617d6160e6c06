"""Rendering beside crawl4ai on three applications from npm, and how often `--render auto` renders an ordinary page.

    npm install --prefix NPM docsify@4 swagger-ui-dist react@18 react-dom@18
    unshare -rn sh -c 'ip link set lo up; python benchmarks/rendering.py NPM --peers PYTHON --data DATA'

Root, as inside `unshare -r`, has no browser sandbox, so neither tool uses one.
"""

import argparse
import json
import lzma
import socket
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from measuring import WEBFOOT, measure, print_table

import webfoot
from webfoot.crawl.wall_pages import wall_in_page
from webfoot.page.links import needs_scripts
from webfoot.page.readers.html import parse

SENTENCE = "The tide turns the wheel twice a day, and the miller keeps his hours by the moon. "
BATCHES, BATCH = 5, 20
FEED = """<!doctype html><div id=root></div><script src=/npm/react/umd/react.production.min.js></script>
<script src=/npm/react-dom/umd/react-dom.production.min.js></script><script>
const h = React.createElement;
function Feed() {
  const [items, setItems] = React.useState([]), end = React.useRef();
  React.useEffect(() => {
    const watcher = new IntersectionObserver(async ([seen]) => {
      if (!seen.isIntersecting) return;
      watcher.disconnect();
      const answer = await fetch(`${location.pathname}.${items.length}.json`);
      if (answer.ok) setItems(items.concat(await answer.json()));
    });
    watcher.observe(end.current);
  }, [items]);
  const rows = items.map((text) => h("p", { key: text, style: { height: 80 } }, text));
  return h("main", null, rows, h("hr", { ref: end }));
}
ReactDOM.createRoot(root).render(h(Feed));
</script>"""
DOCSIFY = """<!doctype html><meta charset=utf-8><link rel=stylesheet href=/npm/docsify/themes/pure.css>
<div id=app></div><script>window.$docsify = { loadSidebar: true }</script>
<script src=/npm/docsify/lib/docsify.min.js></script>"""
SWAGGER = """<!doctype html><meta charset=utf-8><link rel=stylesheet href=/npm/swagger-ui-dist/swagger-ui.css>
<div id=ui></div><script src=/npm/swagger-ui-dist/swagger-ui-bundle.js></script>
<script>SwaggerUIBundle({ url: location.pathname + ".json", dom_id: "#ui", validatorUrl: null })</script>"""


def build_site(site: Path, npm: Path, count: int) -> dict[str, list[str]]:
    """Write `count` pages of each application. Return each page's path, with the texts that it has if it is whole."""
    (site / "npm").symlink_to(npm.resolve() / "node_modules")
    (site / "index.html").write_text(DOCSIFY)
    (site / "README.md").write_text(f"# Manual\n\n{SENTENCE * 5}")
    (site / "_sidebar.md").write_text("".join(f"- [Chapter {n}](chapter{n}.md)\n" for n in range(count)))
    docs, apis, feeds = {}, {}, {}
    for n in range(count):
        docs[f"#/chapter{n}"] = texts = [f"Section {k} of chapter {n}." for k in range(8)]
        (site / f"chapter{n}.md").write_text("".join(f"## Part\n\n{text} {SENTENCE * 4}\n\n" for text in texts))
        apis[f"api{n}.html"] = texts = [f"Operation {k} of service {n}." for k in range(20)]
        paths = {f"/mills/{k}": {"get": {"summary": text, "responses": {}}} for k, text in enumerate(texts)}
        spec = {"openapi": "3.0.0", "info": {"title": f"Service {n}", "version": "1"}, "paths": paths}
        (site / f"api{n}.html").write_text(SWAGGER)
        (site / f"api{n}.html.json").write_text(json.dumps(spec))
        feeds[f"feed{n}.html"] = texts = [f"Item {k} of feed {n}." for k in range(BATCHES * BATCH)]
        (site / f"feed{n}.html").write_text(FEED)
        for start in range(0, len(texts), BATCH):
            (site / f"feed{n}.html.{start}.json").write_text(json.dumps(texts[start : start + BATCH]))
    return docs | apis | feeds


class _Quiet(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_: object) -> None:
        pass


def compare(npm: Path, peers: str | None, count: int, scratch: Path) -> None:
    (site := scratch / "site").mkdir()
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    root = f"http://127.0.0.1:{server.server_port}/"
    wanted = {root + path: texts for path, texts in build_site(site, npm, count).items()}
    options = ["-p", scratch / "p", "--delay", 0, "--max-depth", 0, "--no-browser-sandbox"]
    cost = measure([*WEBFOOT, "crawl", *wanted, *options], orphans=True)
    results = {"webfoot": (cost, {page.url: page.content.decode() for page in webfoot.read(scratch / "p")})}
    if peers:
        script = Path(__file__).resolve().parent / "peers/crawl4ai_pages.py"
        cost = measure([peers, script, scratch / "pages.json", *wanted], orphans=True)
        results["crawl4ai"] = cost, json.loads((scratch / "pages.json").read_bytes())
    rows = []
    for name, (cost, pages) in results.items():
        whole = sum(all(text in pages.get(url, "") for text in texts) for url, texts in wanted.items())
        figures = f"{cost.cpu:.1f}", f"{len(wanted) / cost.cpu:.2f}", f"{cost.wall:.0f}"
        rows.append((name, f"{whole} of {len(wanted)}", *figures))
    print_table(["Tool", "Pages whole", "CPU s", "Pages per CPU s", "Wall s"], rows)


def false_alarms(data: Path) -> None:
    """These pages all have a main text as they are, so none needs rendering and none is a wall."""
    rows = []
    for path in sorted((data / "maintext").glob("*.jsonl.xz")):
        with lzma.open(path, "rt", encoding="utf-8", newline="\n") as lines:
            pages = (parse(json.loads(line)["html"]) for line in lines)
            found = [(needs_scripts(page), bool(wall_in_page("http://example.org/", page))) for page in pages]
        rows.append((path.name.partition(".")[0], len(found), *map(sum, zip(*found, strict=True))))
    print_table(["Set", "Pages", "Rendered", "Taken for a wall"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("npm", nargs="?", type=Path, help="the folder that holds node_modules")
    parser.add_argument("--peers", metavar="PYTHON", help="an interpreter with peers/rendering.txt installed")
    parser.add_argument("--data", type=Path, help="the folder that holds maintext/")
    parser.add_argument("--pages", type=int, default=15, help="of each application")
    arguments = parser.parse_args()
    if arguments.data:
        false_alarms(arguments.data)
    if arguments.npm:
        if [name for _, name in socket.if_nameindex()] != ["lo"]:
            parser.error("run this in a network namespace that has only loopback")
        with tempfile.TemporaryDirectory() as folder:
            compare(arguments.npm, arguments.peers, arguments.pages, Path(folder))


if __name__ == "__main__":
    main()
