"""py3langid's model, kept unpacked in the user's cache folder, and applied to all the bytes of a text at once.

Unpacking takes half a second and 100 MB in each process. Mapped from the cache, the model loads at once, only the
parts in use are read, and all workers share them. Where the cache cannot be written, each process unpacks its own.
"""

import unicodedata
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path
from py3langid import __version__, langid, modelio

from webfoot.errors import WebfootError
from webfoot.files import replacing

_PARTS = ("weights", "priors", "languages", "moves", "rows", "features")
_LONGEST_FEATURE = 6
"""In bytes. The state of the model's automaton depends on no more."""


class Identifier:
    """Naive Bayes over the sequences of bytes that an automaton finds."""

    def __init__(self) -> None:
        self._weights, self._priors, languages, self._moves, rows, self._features = _arrays()
        self._rows = rows.astype(np.int32) << 8
        self.languages: list[str] = languages.tolist()
        """A language with two scripts comes twice."""

    def log_odds(self, text: str) -> NDArray[np.float32]:
        """How well each of `languages` fits the text."""
        data = unicodedata.normalize("NFC", text.lower() if text.isupper() else text).encode(errors="surrogatepass")
        # A run of the automaton ends at each byte. A NUL leaves it in its first state.
        codes = np.frombuffer(bytes(_LONGEST_FEATURE) + data, np.uint8).astype(np.intp)
        states = self._moves.take(codes + self._rows[0])
        for step in range(1, _LONGEST_FEATURE):
            states = self._moves.take(self._rows.take(states[:-1]) + codes[step:])
        found = self._features.take(states)
        found.sort()
        # The first run has read only NULs, so the first value is -1, for no feature.
        firsts = (found[1:] != found[:-1]).nonzero()[0] + 1
        features = found.take(firsts)
        counts = np.log1p(found.searchsorted(features, "right") - firsts, dtype=np.float32)
        odds: NDArray[np.float32] = counts @ self._weights.take(features, 0).astype(np.float32) + self._priors
        return odds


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
