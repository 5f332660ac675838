"""Pickles the holder of a model cheaply, since `pool.map(tagger.tag, texts)` sends it along with every task.

A pickle holds the whole model, but a process unpacks each model only once. To its own workers, a program
sends only the name of a temporary file.
"""

import atexit
import hashlib
import os
import pickle
import tempfile
from contextlib import suppress
from multiprocessing import parent_process
from multiprocessing.reduction import ForkingPickler
from typing import Any
from weakref import WeakKeyDictionary

KEPT_MODELS = 8  # that a process remembers having unpacked

_packed: WeakKeyDictionary[object, tuple[str, bytes]] = WeakKeyDictionary()
_files: dict[str, str] = {}
_unpacked: dict[tuple[type, str], object] = {}


def reduce(holder: Any) -> tuple[Any, ...]:
    """The `__reduce__` of a class that is made from its `model` alone."""
    ForkingPickler.register(type(holder), _reduce_for_worker)
    return _unpack, (type(holder), *_pack(holder))


def _reduce_for_worker(holder: Any) -> tuple[Any, ...]:
    key, data = _pack(holder)
    # A worker might end, and its file with it, before what it sent is read.
    if key not in _files and parent_process() is None:
        with suppress(OSError):
            descriptor, path = tempfile.mkstemp(prefix="morphtag-")
            atexit.register(_remove, path, os.getpid())
            with open(descriptor, "wb") as file:
                file.write(data)
            _files[key] = path
    return _unpack, (type(holder), key, _files.get(key, data))


def _pack(holder: Any) -> tuple[str, bytes]:
    if holder not in _packed:
        data = pickle.dumps(holder.model)
        _packed[holder] = hashlib.sha256(data).hexdigest(), data
    return _packed[holder]


def _unpack(kind: type, key: str, source: bytes | str) -> object:
    holder = _unpacked.get((kind, key))
    if holder is None:
        if isinstance(source, str):
            with open(source, "rb") as file:
                source = file.read()
        if len(_unpacked) == KEPT_MODELS:
            _unpacked.clear()
        holder = _unpacked[kind, key] = kind(pickle.loads(source))
    return holder


def _remove(path: str, owner: int) -> None:
    if os.getpid() == owner:
        with suppress(OSError):
            os.remove(path)
