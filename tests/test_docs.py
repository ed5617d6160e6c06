"""The manual's examples run, its reference pages are current, and its links lead somewhere."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from webfoot.demo.server import serving
from webfoot.demo.site import write_sample

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


@pytest.mark.parametrize(
    "name", ["README.md", *(f"docs/tutorial-{job}.md" for job in ("corpus", "records", "scraping"))]
)
def test_the_examples_run(name, tmp_path):
    if not shutil.which("bash"):
        pytest.skip("the examples are written for bash")
    write_sample(tmp_path / "webfoot-demo")
    for path in tmp_path.rglob("*.html"):
        os.utime(path, (1e9, 1e9))  # HTTP dates count seconds, so a page edited within one would pass for unchanged.
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    examples = re.findall(r"^```(sh|python)\n(.*?)^```", (ROOT / name).read_text(encoding="utf-8"), re.M | re.S)
    assert len(examples) > 2
    with serving(tmp_path / "webfoot-demo/site") as port, serving(tmp_path / "webfoot-demo/shop") as shop:
        for language, code in examples:
            code = code.replace("--max-pages 200", "--delay 0").replace("max_pages=200", "delay=0")
            code = code.replace("https://shop.example/all", "http://127.0.0.1:8001/ --delay 0")
            code = code.replace("127.0.0.1:8001/", f"127.0.0.1:{shop}/")
            code = re.sub(r"https://example\.org/|http://127\.0\.0\.1:8000/", f"http://127.0.0.1:{port}/", code)
            command = ["bash", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
            done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, f"{code}\n{done.stderr}"


def test_the_reference_pages_are_those_of_the_code():
    for name, content in runpy.run_path(str(ROOT / "docs/generate.py"))["PAGES"].items():
        assert (ROOT / "docs" / name).read_text(encoding="utf-8") == content(), "Run: python docs/generate.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_to_a_page_and_its_heading(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings], anchor
