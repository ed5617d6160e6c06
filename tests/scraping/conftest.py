import os

import pytest
from misbehaving import Site
from sample_shop import books, shop


@pytest.fixture
def site(monkeypatch):
    """The sample shop on loopback. A test may change `site.pages`."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    served = Site(shop(books()))
    yield served
    served.close()
