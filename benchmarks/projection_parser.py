"""Buys & Botha's downstream test: does UDPipe's parser gain from projected features?

The parser trains on the start of a treebank. A tagger trained on the rest gives it parts of speech, and the
supervised features, so that the parser meets the same kind of mistakes in training as in the test.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import accumulate
from tempfile import NamedTemporaryFile

from benchmarks.projection_runs import Runs
from benchmarks.treebanks import ud_treebank
from morphfst.errors import MorphError
from morphfst.text.conllu import read_treebank
from morphfst.text.files import FilePath, read_lines
from taggers import Tagger
from taggers.models.tnt import train_tnt

FEATURES = ("none", "projected", "supervised")
PARSER_OPTIONS = "iterations=5"

Rows = list[list[str]]  # a sentence's words, each as its ten cells


def attachment_scores(runs: Runs, language: str) -> Iterator[float]:
    """LAS with each kind of FEATURES."""
    train_path, dev_path = (ud_treebank(runs.data.folder, language, part) for part in ("train", "dev"))
    train, dev = _read_rows(train_path), _read_rows(dev_path)
    cut = min(sum(size <= runs.caps.parser for size in accumulate(map(len, train))), len(train) // 2)

    @cache
    def tagger(kind: str) -> Tagger:
        if kind == "projected":
            return Tagger(runs.published_model(language))
        return Tagger(train_tnt(list(read_treebank(train_path))[cut:]))

    def score(kind: str) -> float:
        parsed = _parse(_retagged(train[:cut], tagger, kind), _retagged(dev, tagger, kind))
        pairs = zip((row for rows in dev for row in rows), parsed, strict=True)
        hits = [_attachment(gold) == _attachment(row) for gold, row in pairs]
        return 100 * sum(hits) / len(hits)

    for kind in FEATURES:
        yield runs.cache.value(f"{language}-{kind}.las", runs.caps, partial(score, kind))


def _attachment(row: list[str]) -> tuple[str, str]:
    return row[6], row[7].partition(":")[0]


def _read_rows(path: FilePath) -> list[Rows]:
    blocks = "\n".join(read_lines(path)).split("\n\n")
    return [rows for block in blocks if (rows := _word_rows(block))]


def _word_rows(text: str) -> Rows:
    return [cells for line in text.split("\n") if (cells := line.split("\t"))[0].isdigit()]


def _retagged(sentences: list[Rows], tagger: Callable[[str], Tagger], kind: str) -> str:
    lines = []
    for rows in sentences:
        forms = [row[1] for row in rows]
        supervised = tagger("supervised").tag_words(forms)
        featured = tagger(kind).tag_words(forms) if kind == "projected" else supervised
        for row, word, other in zip(rows, supervised, featured, strict=True):
            feats = "_" if kind == "none" else other.tag.feats
            lines.append("\t".join([*row[:2], "_", word.tag.upos, "_", feats, *row[6:8], "_", "_"]))
        lines.append("")
    return "\n".join([*lines, ""])


def _parse(train: str, test: str) -> Rows:
    from ufal import udpipe

    reader = udpipe.InputFormat.newConlluInputFormat()
    sentences, error = udpipe.Sentences(), udpipe.ProcessingError()
    reader.setText(train)
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    model = udpipe.Trainer.train(
        "morphodita_parsito", sentences, udpipe.Sentences(), "none", "none", PARSER_OPTIONS, error
    )
    if error.occurred():
        raise MorphError(f"UDPipe: {error.message}")
    with NamedTemporaryFile() as file:
        file.write(model)
        file.flush()
        parser = udpipe.Model.load(file.name)
    return _word_rows(udpipe.Pipeline(parser, "conllu", "none", "", "conllu").process(test))
