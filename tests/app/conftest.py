import re
import shutil
import subprocess
import sys

import httpx
import pytest

from webfoot.demo.site import write_sample


@pytest.fixture
def sample(tmp_path):
    write_sample(tmp_path)
    return tmp_path / "site"


@pytest.fixture
def served(tmp_path):
    """The address that `webfoot serve` prints, with its token, for the project `tmp_path / "project"`."""
    pytest.importorskip("fastapi", reason="the app extra is not installed")
    command = [sys.executable, "-m", "webfoot", "serve", "-p", tmp_path / "project", "--port", "0", "--workers", "1"]
    command.append("--no-browser")
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/\?token=\S+", server.stderr.readline())[0]
        finally:
            server.kill()
            assert "Traceback" not in (errors := server.stderr.read()), errors


@pytest.fixture
def address(served):
    return served.partition("/?")[0]


@pytest.fixture
def client(served, address):
    with httpx.Client(base_url=address, headers={"Origin": address}, trust_env=False, timeout=60) as client:
        client.get(served)
        yield client


@pytest.fixture
def tab(served):
    """A tab of a real browser. It fails the test if a script fails or if anything is asked of another host."""
    playwright = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("no Chromium on PATH")
    with playwright.sync_playwright() as driver:
        offline = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        page = driver.chromium.launch(executable_path=program, args=offline).new_page(
            viewport={"width": 1360, "height": 760}
        )
        faults = []
        page.on("pageerror", faults.append)
        page.on(
            "request",
            lambda request: request.url.startswith(("http://127.0.0.1:", "data:")) or faults.append(request.url),
        )
        page.set_default_timeout(60_000)
        page.goto(served)
        yield page
        assert not faults
