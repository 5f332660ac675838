"""Keeps each sentence's vectors on disk, so that training again after an edit does not encode it again."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing

import numpy as np
from huggingface_hub import cached_assets_path

from morphfst.errors import MorphError
from morphfst.progress import progress
from taggers.encoder.vectors import Encoder, Vectors

CHUNK = 1000  # sentences that are encoded and stored together, so an interrupted run loses little


def cached_vectors(encoder: Encoder, sentences: Sequence[Sequence[str]]) -> Vectors:
    """As `encoder.encode`."""
    path = cached_assets_path("morphfst") / f"{encoder.revision}.sqlite"
    keys = [hashlib.sha1("\n".join(words).encode(errors="replace")).digest() for words in sentences]
    try:
        with closing(sqlite3.connect(path, timeout=600)) as store:
            store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, value BLOB)")
            stored = {key for (key,) in store.execute("SELECT key FROM vectors")}
            missing = {key: words for key, words in zip(keys, sentences, strict=True) if key not in stored}
            _fill(store, encoder, sorted(missing.items(), key=lambda item: len(item[1])))
            vectors, row = np.empty((sum(map(len, sentences)), encoder.width), np.float16), 0
            for key, words in zip(keys, sentences, strict=True):
                [value] = store.execute("SELECT value FROM vectors WHERE key = ?", [key]).fetchone()
                vectors[row : row + len(words)] = np.frombuffer(value, np.float16).reshape(-1, encoder.width)
                row += len(words)
            return vectors
    except sqlite3.Error as error:
        raise MorphError(f"{path}: {error}; this file is only a cache, and may be deleted") from None


def _fill(
    store: sqlite3.Connection, encoder: Encoder, missing: Sequence[tuple[bytes, Sequence[str]]]
) -> None:
    for start in progress(range(0, len(missing), CHUNK), "Encoding", "thousand sentences"):
        keys, sentences = zip(*missing[start : start + CHUNK], strict=True)
        rows = np.split(encoder.encode(sentences), np.cumsum([len(words) for words in sentences])[:-1])
        with store:
            store.executemany("REPLACE INTO vectors VALUES (?, ?)", zip(keys, map(bytes, rows), strict=True))
