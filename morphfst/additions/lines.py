"""The lines of `morphfst analyze --add`. Those of other words are written as fast as without it."""

from collections.abc import Callable
from itertools import groupby
from typing import IO

from morphfst.additions.extension import Extension
from morphfst.grammar.tables import format_table
from morphfst.text.wordlists import word_on


class AddedLineWriter:
    """Hands the lines with no added word to `write_others`. With `segments`, lines have two more columns."""

    def __init__(
        self,
        extension: Extension,
        write_others: Callable[[str], None],
        file: IO[bytes],
        best: int | None,
        segments: bool,
    ) -> None:
        self.extension, self.write_others, self.file = extension, write_others, file
        self.best, self.segments = best, segments

    def write(self, text: str) -> None:
        """Analyzes lines of a word list, as `read_word_lines` gives them."""
        lines = text.split("\n")[:-1]
        added = {line for line in set(lines) if self.extension.additions_to(word_on(line))}
        for is_added, run in groupby(lines, added.__contains__):
            if is_added:
                self.file.writelines(self._lines(word_on(line)) for line in run)
            else:
                self.write_others("\n".join(run) + "\n")

    def _lines(self, word: str) -> bytes:
        glosses = {added.lemma: added.gloss for added in self.extension.additions_to(word)}
        lines = []
        for each in self.extension.analyze(word)[: self.best]:
            line = f"{word}\t{each.lemma}\t{each.upos}\t{each.feats}\t{each.probability:.4f}\t{each.source}"
            gloss = format_table([[" ".join(glosses.get(each.lemma, "").split()) or "_"]])
            lines.append(f"{line}\t{word}\t".encode() + gloss if self.segments else f"{line}\n".encode())
        return b"".join(lines)
