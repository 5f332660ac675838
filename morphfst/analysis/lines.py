# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, cpow=True
"""The lines that `morphfst analyze` prints. Each column is spelled once, and copied from then on."""

from typing import IO

from morphfst import limits
from morphfst.analysis.kinds import SOURCE_NAMES
from morphfst.analysis.lookup import Lookup
from morphfst.arrays import Ints, grown, zeros
from morphfst.text.output import Output, write_probability
from morphfst.text.wordlists import word_on

BYTES_AT_ONCE = 60_000  # these stay in the processor's cache, and fit in a pipe
SLACK = 96  # a copy may run this far past its end
OTHER_COLUMNS = 32  # bytes, at the most, beside the form, lemma and tag


class Pieces:
    """Numbered pieces of text, end to end in `draft`. Piece n is empty until it is kept."""

    def __init__(self, count: int) -> None:
        self.draft = Output()
        self.starts: Ints = zeros("q", count)
        self.sizes: Ints = zeros("q", count)
        self.kept = 0

    def clear(self, count: int) -> None:
        """Forgets all pieces, whose numbers from now on are below `count`."""
        self.draft.size = self.kept = 0
        for number in range(count):
            self.sizes[number] = 0

    def make_room(self, number: int) -> None:
        """For a piece with this number."""
        if number >= len(self.sizes):
            self.starts, self.sizes = grown(self.starts, 2 * number), grown(self.sizes, 2 * number)

    def keep(self, number: int) -> None:
        """Gives a number to what was added to `draft` since the last piece."""
        self.starts[number], self.sizes[number] = self.kept, self.draft.size - self.kept
        self.kept = self.draft.size
        self.draft.reserve(SLACK)


class LineWriter:
    """Writes a line for each of the `best` analyses of a word, or for all."""

    def __init__(self, lookup: Lookup, file: IO[bytes], best: int | None = None) -> None:
        self.lookup, self.file = lookup, file
        self.hits, self.ranking = self.lookup.hits, self.lookup.ranking
        self.line_lemmas: Ints = zeros("i", limits.MAX_ANALYSES)
        self.line_tags: Ints = zeros("i", limits.MAX_ANALYSES)
        self.best = min(best or limits.MAX_ANALYSES, limits.MAX_ANALYSES)
        self.output = Output()
        # Piece 0 is the form. Then come the lemmas as they are, and again with the form's capitals.
        self.spellings = Pieces(1 + 2 * len(self.hits.lemma_keys))
        self.tags, self.sources = Pieces(2 * len(self.lookup.tags)), Pieces(len(SOURCE_NAMES))
        for source, name in enumerate(SOURCE_NAMES):
            self.sources.draft.add_bytes(f"\t{name}\n".encode())
            self.sources.keep(source)

    def write(self, text: str) -> None:
        """Analyzes lines of a word list, as `read_word_lines` gives them."""
        start, codes = 0, memoryview(text.encode("utf-32-le", "surrogatepass")).cast("i")
        while start < len(text):
            if self.lookup.finder.find_plain_line(self.hits, text, codes, start):
                start += self.hits.length + 1
                self.lookup.rank(False)
                self._add_hits(self.hits.token or None)
            else:
                end = text.index("\n", start)
                if word := word_on(text[start:end]):
                    self.add(word)
                start = end + 1
        self.flush()

    def add(self, word: str) -> None:
        """Analyzes one word. Its lines may wait for `flush`."""
        self.lookup.find(word, 0, False)
        self._add_hits(word)

    def flush(self) -> None:
        """Writes the lines that are waiting."""
        self.output.flush(self.file)

    def _add_hits(self, word: str | None) -> None:
        count = min(self.hits.count, self.best)
        if count:
            self.output.reserve(self._spell_columns(word, count) + SLACK)
            self._add_lines(count)
        else:
            self.lookup.write_form(self.output, word)
            self.output.add_bytes(b"\t_\t_\t_\t1.0000\tnone\n")
        if self.output.size > BYTES_AT_ONCE:
            self.flush()

    def _spell_columns(self, word: str | None, count: int) -> int:
        """Notes the pieces of each line, and returns how many bytes the lines can take."""
        lookup, spellings, tags = self.lookup, self.spellings, self.tags
        spellings.clear(1 + 2 * self.hits.lemma_count)
        lookup.write_form(spellings.draft, word)
        spellings.keep(0)
        room = 0
        for place in range(count):
            hit = self.ranking.order[place]
            reading = self.hits.readings[hit]
            printed_class = lookup.readings.printed_classes[reading]
            tag, takes_capitals = printed_class // 2, printed_class % 2
            lemma = 1 + self.hits.lemmas[hit] + takes_capitals * self.hits.lemma_count
            if spellings.sizes[lemma] == 0:
                lookup.write_lemma(spellings.draft, hit)
                spellings.keep(lemma)
            if tag >= len(tags.sizes) or tags.sizes[tag] == 0:
                self._spell_tagging(reading, tag)
            self.line_lemmas[place], self.line_tags[place] = lemma, tag
            room += spellings.sizes[lemma] + tags.sizes[tag]
        return room + count * (spellings.sizes[0] + OTHER_COLUMNS)

    def _spell_tagging(self, reading: int, number: int) -> None:
        """All between the first lemma and the probability. `+` joins the syntactic words in each column."""
        readings = self.lookup.readings
        followers = readings.followers(reading, False)
        numbers = [readings.tag_number(reading, False), *[tag for _, tag in followers]]
        tags = [readings.tag_list[tag] for tag in numbers]
        columns = [
            ["", *[lemma for lemma, _ in followers]],
            [tag.upos for tag in tags],
            [tag.feats for tag in tags],
        ]
        self.tags.make_room(number)
        self.tags.draft.add_bytes("".join(["+".join(column) + "\t" for column in columns]).encode())
        self.tags.keep(number)

    def _add_lines(self, count: int) -> None:
        spellings, tags, sources = self.spellings, self.tags, self.sources
        spelling_bytes, tag_bytes = spellings.draft.buffer, tags.draft.buffer
        source_bytes = sources.draft.buffer
        target, at, form_size = self.output.buffer, self.output.size, spellings.sizes[0]
        for place in range(count):
            hit, lemma, tag = self.ranking.order[place], self.line_lemmas[place], self.line_tags[place]
            source = self.lookup.readings.sources[self.hits.readings[hit]]
            at = _copy(spelling_bytes, 0, form_size, target, at, 32)
            target[at] = ord("\t")
            at = _copy(spelling_bytes, spellings.starts[lemma], spellings.sizes[lemma], target, at + 1, 32)
            at = _copy(tag_bytes, tags.starts[tag], tags.sizes[tag], target, at, 96)
            at = write_probability(self.ranking.probabilities[hit], target, at)
            at = _copy(source_bytes, sources.starts[source], sources.sizes[source], target, at, 32)
        self.output.size = at


def _copy(source: bytearray, start: int, size: int, target: bytearray, at: int, block: int) -> int:
    """Returns the place after the copy.

    A whole `block` is copied, of as many bytes as the column usually has, since a loop of fixed length is
    far quicker.
    """
    for index in range(block):
        target[at + index] = source[start + index]
    for index in range(block, size):
        target[at + index] = source[start + index]
    return at + size
