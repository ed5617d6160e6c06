import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(name, "1")

os.environ["XDG_CACHE_HOME"] = str(Path(tempfile.gettempdir(), "webfoot-tests-cache"))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real pages and conformance cases."""
    if not os.environ.get("WEBFOOT_DATA"):
        pytest.skip("WEBFOOT_DATA does not name the data folder")
    return Path(os.environ["WEBFOOT_DATA"]).resolve()


@pytest.fixture
def cli(tmp_path):
    """Run the real command in `tmp_path`, check its exit status, and return the finished process."""

    def run(*arguments, status=0, input=None):
        command = [sys.executable, "-m", "webfoot", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, input=input or "", capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
