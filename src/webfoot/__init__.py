"""Turn web sites into a clean corpus, its terminology, a search index and database records."""

import logging

__version__ = "0.1.0"

logging.getLogger(__name__).addHandler(logging.NullHandler())
