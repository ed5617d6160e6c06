import shutil
import socket
import threading

import httpx
import pytest

from webfoot.demo.site import write_sample


@pytest.fixture
def sample(tmp_path):
    write_sample(tmp_path)
    return tmp_path / "site"


@pytest.fixture
def served(tmp_path):
    """The app's address with its token, for the project `tmp_path / "project"`."""
    pytest.importorskip("fastapi", reason="the app extra is not installed")
    import uvicorn

    from webfoot.app.server import create_app

    app = create_app(tmp_path / "project")
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := threading.Thread(target=server.run, args=([listener],), daemon=True)).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/?token={app.state.token}"
        app.state.workspace.adding.stop.set()
        server.should_exit = True
        thread.join(10)


@pytest.fixture
def address(served):
    return served.partition("/?")[0]


@pytest.fixture
def client(served, address):
    with httpx.Client(base_url=address, headers={"Origin": address}, trust_env=False, timeout=60) as client:
        client.get(served)
        yield client


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("no Chromium on PATH")
    with playwright.sync_playwright() as driver:
        offline = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        yield driver.chromium.launch(executable_path=program, args=offline)


@pytest.fixture
def tab(browser, served, address):
    """A tab of a real browser. It fails the test if a script or the server fails, or if another server is asked."""
    faults = []
    with browser.new_context(viewport={"width": 1360, "height": 760}) as context:
        context.set_default_timeout(30_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "request", lambda one: one.url.startswith((f"{address}/", "data:", "blob:")) or faults.append(one.url)
        )
        context.on("response", lambda one: one.status < 500 or faults.append(one.url))
        page = context.new_page()
        page.goto(served)
        yield page
    assert not faults
