"""A vector for each word in its sentence, from the middle layers of a pretrained encoder."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
import transformers
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

from morphfst.limits import MAX_WORD_LENGTH
from morphfst.text.spelling import plain

# Morphology is clearest in the middle layers, so the last third of them is never run.
LAYERS = (5 / 12, 8 / 12)
WINDOW, MARGIN = 192, 24  # pieces at once, and how many at either end serve only as context
WORD_PIECES = 8  # of a longer word, the middle is left out
BATCH = 1024  # pieces

Vectors = NDArray[np.float16]


class Window(NamedTuple):
    """Some pieces of a sentence, with the places of its own words' first and last pieces."""

    pieces: list[int]
    firsts: list[int]
    lasts: list[int]
    first_word: int  # among those of all the sentences


class Encoder:
    """No code of the encoder's own is run."""

    def __init__(self, name: str, revision: str | None = None) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        is_folder = os.path.isdir(name)
        self.name = os.path.abspath(name) if is_folder else name
        self.revision = _folder_checksum(name) if is_folder else _commit(name, revision)
        source = {"revision": None if is_folder else self.revision, "trust_remote_code": False}
        config = transformers.AutoConfig.from_pretrained(name, **source)
        self.layers = [max(round(share * config.num_hidden_layers), 1) for share in LAYERS]
        config.num_hidden_layers = max(self.layers)
        self.device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
        model = transformers.AutoModel.from_pretrained(name, config=config, dtype=self._type(), **source)
        self.model = (model.get_encoder() if config.is_encoder_decoder else model).to(self.device).eval()
        self.width: int = config.hidden_size
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(name, **source)
        sample = self.tokenizer("a", return_special_tokens_mask=True)
        ids, is_special = sample["input_ids"], sample["special_tokens_mask"]
        self.opening, self.closing = ids[: is_special.index(0)], ids[len(ids) - is_special[::-1].index(0) :]
        self.window = min(WINDOW, getattr(config, "max_position_embeddings", WINDOW) - 4)
        self._pieces = lru_cache(1 << 16)(self._pieces_of)

    def encode(self, sentences: Sequence[Sequence[str]]) -> Vectors:
        """A row for each word: the mean of its first and last piece."""
        starts = list(accumulate(map(len, sentences), initial=0))
        windows = chain.from_iterable(map(self._windows, sentences, starts))
        vectors = np.empty((starts[-1], self.width), np.float16)
        for batch in _batches(sorted(windows, key=lambda window: len(window.pieces))):
            for window, states in zip(batch, self._states(batch), strict=True):
                rows = slice(window.first_word, window.first_word + len(window.firsts))
                vectors[rows] = ((states[window.firsts] + states[window.lasts]) / 2).clip(-6e4, 6e4)
        return vectors

    def _type(self) -> torch.dtype:
        """Half as many bits are twice as fast where the processor has them, and far slower elsewhere."""
        if self.device.type == "cuda":
            return torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
        has_them = self.device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
        return torch.bfloat16 if has_them else torch.float32

    def _pieces_of(self, word: str) -> list[int]:
        pieces = self.tokenizer.encode(" " + plain(word[:MAX_WORD_LENGTH]), add_special_tokens=False)
        if len(pieces) > 1 and not self.tokenizer.decode(pieces[:1]).strip():
            del pieces[0]  # a lone space, which says nothing
        if len(pieces) > WORD_PIECES:
            del pieces[WORD_PIECES // 2 : -WORD_PIECES // 2]
        return pieces or [self.tokenizer.unk_token_id or 0]

    def _windows(self, words: Sequence[str], first_word: int) -> Iterator[Window]:
        """Each word is in exactly one."""
        pieces = [self._pieces(word) for word in words]
        flat, bounds = list(chain(*pieces)), list(accumulate(map(len, pieces), initial=0))
        margin = 0 if len(flat) <= self.window else min(MARGIN, self.window // 4)
        start = 0
        while start < len(words):
            end = start + 1
            while end < len(words) and bounds[end + 1] - bounds[start] <= self.window - 2 * margin:
                end += 1
            low = max(bounds[start] - margin, 0)
            shift = len(self.opening) - low
            yield Window(
                [*self.opening, *flat[low : bounds[end] + margin], *self.closing],
                [bound + shift for bound in bounds[start:end]],
                [bound + shift - 1 for bound in bounds[start + 1 : end + 1]],
                first_word + start,
            )
            start = end

    def _states(self, batch: Sequence[Window]) -> NDArray[np.float32]:
        ids = np.full((len(batch), len(batch[-1].pieces)), self.tokenizer.pad_token_id or 0)
        mask = np.zeros_like(ids)
        for row, window in enumerate(batch):
            ids[row, : len(window.pieces)], mask[row, : len(window.pieces)] = window.pieces, 1
        with torch.inference_mode():
            inputs = {"input_ids": torch.tensor(ids), "attention_mask": torch.tensor(mask)}
            output = self.model(
                **{k: v.to(self.device) for k, v in inputs.items()}, output_hidden_states=True
            )
            states = torch.stack([output.hidden_states[layer].float() for layer in self.layers]).mean(dim=0)
            return np.asarray(states.cpu())


def _batches(windows: Sequence[Window]) -> Iterator[list[Window]]:
    """The windows come shortest first, so little is padding."""
    batch: list[Window] = []
    for window in windows:
        if batch and (len(batch) + 1) * len(window.pieces) > BATCH:
            yield batch
            batch = []
        batch.append(window)
    if batch:
        yield batch


def _commit(name: str, revision: str | None) -> str:
    """Hugging Face keeps each version of a model in a folder that is named for its commit."""
    return Path(hf_hub_download(name, "config.json", revision=revision)).parent.name


def _folder_checksum(folder: str) -> str:
    """Of the files' sizes and beginnings, which is enough to tell one training from another."""
    digest = hashlib.sha1()
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.is_file() and not entry.name.startswith("."):
            with open(entry, "rb") as file:
                digest.update(f"{entry.name} {entry.stat().st_size}".encode() + file.read(1 << 24))
    return digest.hexdigest()
