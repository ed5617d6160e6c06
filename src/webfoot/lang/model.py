"""A language's trained model, and its file: a NumPy archive of plain arrays, which can hold no code."""

import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from webfoot.errors import WebfootError
from webfoot.lang.features import Dictionary
from webfoot.lang.hashing import HashTable
from webfoot.lang.lemmas import Lemmatiser
from webfoot.lang.network import Network

VERSION = 1
_LARGEST = 256 << 20
_PARTS = {"dictionary": Dictionary, "network": Network, "lemmatiser": Lemmatiser}


@dataclass(frozen=True, slots=True)
class Tagger:
    lang: str
    dictionary: Dictionary
    network: Network
    lemmatiser: Lemmatiser


def save_model(model: Tagger, path: Path) -> None:
    arrays: dict[str, Any] = {"webfoot_tagger": VERSION, "lang": model.lang}
    for part, kind in _PARTS.items():
        for field in fields(kind):
            arrays |= packed(f"{part}.{field.name}", getattr(getattr(model, part), field.name))
    with path.open("wb") as file:
        np.savez_compressed(file, **arrays)


def load_model(path: Path) -> Tagger:
    try:
        with zipfile.ZipFile(path) as archive, np.load(path) as arrays:
            if sum(member.file_size for member in archive.infolist()) > _LARGEST:
                raise WebfootError(f"{path} unpacks to more than the limit of {_LARGEST >> 20} MB for a model.")
            if arrays["webfoot_tagger"] != VERSION:
                raise WebfootError(f"{path} was made by a newer Webfoot. Upgrade, or train the model again.")
            parts = {
                part: kind(*(unpacked(f"{part}.{field.name}", field.type, arrays) for field in fields(kind)))
                for part, kind in _PARTS.items()
            }
            return Tagger(str(arrays["lang"]), **parts)
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError) as error:
        raise WebfootError(f"{path} is not a tagger model, or is damaged. `webfoot train-tagger` makes one.") from error


def packed(name: str, value: Any) -> dict[str, Any]:
    if isinstance(value, HashTable):
        # The steps between sorted keys are small, and compress best byte plane by byte plane.
        steps = np.diff(value.keys, prepend=np.uint32(0))
        planes = np.stack([steps, value.values]).astype("<u4").view(np.uint8).reshape(2, -1, 4)
        return {name: np.ascontiguousarray(planes.transpose(0, 2, 1))}
    if isinstance(value, list):
        return {name: np.frombuffer("\n".join(value).encode(), np.uint8)}
    return {name: value}


def unpacked(name: str, kind: object, arrays: Mapping[str, NDArray[Any]]) -> Any:
    if kind is HashTable:
        steps, values = np.ascontiguousarray(arrays[name].transpose(0, 2, 1)).view("<u4")[..., 0]
        return HashTable(np.cumsum(steps, dtype=np.uint32), values.astype(np.int32))
    if kind == list[str]:
        return arrays[name].tobytes().decode().split("\n")
    return arrays[name]
