"""py3langid's model, kept unpacked in the user's cache folder.

Unpacking takes half a second and 100 MB in each process. Mapped from the cache, the model loads at once, only the
parts in use are read, and all workers share them. Where the cache cannot be written, each process unpacks its own.
"""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path
from py3langid import __version__, langid, modelio

from webfoot.errors import WebfootError
from webfoot.files import replacing

_PARTS = ("weights", "priors", "languages", "moves", "rows", "features")


def load_identifier() -> Any:
    weights, priors, languages, moves, rows, features = _arrays()
    # It reads single numbers from the last three, which is faster from a memoryview than from an array.
    return langid.LanguageIdentifier(weights, priors, languages.tolist(), moves.data, features.data, tk_row=rows.data)


def _arrays() -> list[NDArray[Any]]:
    paths = [user_cache_path("webfoot") / f"py3langid-{__version__}" / f"{part}.npy" for part in _PARTS]
    with suppress(OSError, ValueError, EOFError):
        return [np.asarray(np.load(path, mmap_mode="r")) for path in paths]
    arrays = [np.asarray(part) for part in modelio.load_model(langid.MODEL_DIR / langid.MODEL_FILE)]
    with suppress(OSError, WebfootError):
        for path, array in zip(paths, arrays, strict=True):
            with replacing(path) as partial, partial.open("wb") as file:
                np.save(file, array)
    return arrays
