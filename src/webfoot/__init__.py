"""Turn web sites into a clean corpus, its terminology, a search index and database records.

`__init__.pyi` lists the public names. Each is imported when it is first used, so `import webfoot` is instant.
"""

import logging

import lazy_loader

__version__ = "0.2.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

logging.getLogger(__name__).addHandler(logging.NullHandler())
