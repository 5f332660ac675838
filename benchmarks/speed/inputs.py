"""The benchmark's inputs, made from the data folder once and kept."""

import random
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TypeVar

from benchmarks.recipes import Recipe
from morphfst import Analyzer
from morphfst.text.files import read_lines, read_text, write_bytes
from morphfst.tokenizer import Tokenizer

LONGEST_ALIGNED = 80  # words; we skip longer pairs, so no rival is given any
MOST_FORMS = 100  # of one lemma, or a few Turkish verbs would fill a word list

Item = TypeVar("Item")


class Inputs:
    """A size is a number of words between spaces. No line of a text stands twice."""

    def __init__(self, data: Path, folder: Path) -> None:
        self.data, self.folder = data, folder

    def text(self, language: str, size: int) -> Path:
        """Paragraphs of running text, spread evenly over files that the bundled model was not built from.

        Its own files are added only if those are too short.
        """

        def paragraphs() -> Iterator[str]:
            used = set(Recipe.of(language, self.data).corpus)
            files = self._text_files(language)
            lines = _distinct_lines(file for file in files if file not in used)
            if sum(map(_length, lines)) < size:
                lines = _distinct_lines(files)
            return (f"{line}\n" for line in _spread(lines, size, _length))

        return self._kept(f"{language}-{size}.txt", paragraphs)

    def tokens(self, language: str, size: int) -> Path:
        """The same text with a sentence a line, and spaces between its tokens."""

        def sentences() -> Iterator[str]:
            tokenizer = Tokenizer(Analyzer.load(language))
            return map(" ".join, tokenizer.sentences(read_text(self.text(language, size))))

        return self._kept(f"{language}-{size}.tokens", sentences)

    def sentence(self, language: str) -> Path:
        """One tokenized sentence of 15 words."""

        def sentences() -> list[str]:
            return [next(line for line in read_lines(self.tokens(language, 50_000)) if _length(line) == 15)]

        return self._kept(f"{language}-sentence.txt", sentences)

    def words(self, language: str, count: int, grammar: Path | None = None) -> Path:
        """Distinct words in random order, a word a line. A language that is not bundled needs a `grammar`."""

        def words() -> list[str]:
            return self._distinct_words(language, Analyzer.load(grammar or language), count)

        return self._kept(f"{language}-{count}.words", words)

    def additions(self, language: str, prefix: str, count: int) -> Path:
        """A table for `--add`: the lexicon's last lemmas with a prefix, each inflected as it is without."""

        def rows() -> list[str]:
            table = Analyzer.load(language).table("lexicon")
            lemmas = [row.get("lemma") for row in table.rows("lemma")] if table else []
            plain = list(dict.fromkeys(filter(str.islower, lemmas)))[-count:]
            return ["lemma\tparadigm", *(f"{prefix}{lemma}\t{lemma}" for lemma in plain)]

        return self._kept(f"{language}-{count}-added.tsv", rows)

    def lemmas(self, language: str, count: int) -> Path:
        """The first distinct lemmas of the word list."""

        def lemmas() -> list[str]:
            analyze, words = Analyzer.load(language).analyze, read_lines(self.words(language, 10 * count))
            return list(dict.fromkeys(analyze(word)[0].lemma for word in words))[:count]

        return self._kept(f"{language}-{count}.lemmas", lemmas)

    def mixed_text(self, languages: tuple[str, ...], size: int) -> Path:
        """For sizes that no one language's text reaches."""

        def paragraphs() -> Iterator[str]:
            lines = _distinct_lines(file for language in languages for file in self._text_files(language))
            return (f"{line}\n" for line in _spread(lines, size, _length))

        return self._kept(f"{'-'.join(languages)}-{size}.txt", paragraphs)

    def first_lines(self, path: Path, count: int) -> Path:
        return self._kept(f"{path.stem}-first-{count}{path.suffix}", lambda: list(read_lines(path))[:count])

    def treebank(self, language: str, part: str) -> Path:
        path = self.data / "ud" / language / f"{part}.conllu.gz"
        return self._kept(f"{language}-{part}.conllu", lambda: read_lines(path))

    def small_treebank(self, language: str, size: int) -> Path:
        """Sentences from all parts of the training treebank, with about so many tokens."""

        def sentences() -> Iterator[str]:
            whole = "".join(read_text(self.treebank(language, "train"))).strip().split("\n\n")
            return (f"{sentence}\n" for sentence in _spread(whole, size, _word_lines))

        return self._kept(f"{language}-{size}.conllu", sentences)

    def bitext(self, languages: tuple[str, ...], size: int) -> tuple[Path, Path]:
        """Tokenized English of this size, and its translations into these languages, in lower case."""
        name, pairs = f"en-{'-'.join(languages)}-{size}", list[tuple[str, str]]()

        def side(number: int) -> list[str]:
            if not pairs:
                pairs.extend(self._pairs(languages, size))
            return [pair[number] for pair in pairs]

        return self._kept(f"{name}.source", lambda: side(0)), self._kept(f"{name}.target", lambda: side(1))

    def _text_files(self, language: str) -> list[Path]:
        patterns = f"raw/{language}.*", f"bitext/*/{language}.txt.gz"
        return [path for pattern in patterns for path in sorted(self.data.glob(pattern))]

    def _pairs(self, languages: tuple[str, ...], size: int) -> Iterator[tuple[str, str]]:
        split, pairs = Tokenizer().words, dict[tuple[str, str], None]()
        for language in languages:
            for target in sorted(self.data.glob(f"bitext/*/{language}.txt.gz")):
                if (source := target.with_name("en.txt.gz")).exists():
                    pairs.update(dict.fromkeys(zip(read_lines(source), read_lines(target), strict=True)))
        tokenized = ([split(line.lower()) for line in pair] for pair in pairs if all(pair))
        usable = [
            (" ".join(english), " ".join(other))
            for english, other in tokenized
            if 0 < len(english) <= LONGEST_ALIGNED and 0 < len(other) <= LONGEST_ALIGNED
        ]
        return _spread(usable, size, lambda pair: _length(pair[0]))

    def _distinct_words(self, language: str, analyzer: Analyzer, count: int) -> list[str]:
        """The text's words that exported transducers can read, and then other forms of their lemmas."""
        letters, tokenizer = set(analyzer.compiled.spelling.letters), Tokenizer(analyzer)
        chunks = {
            chunk
            for file in self._text_files(language)
            for line in read_lines(file)
            for chunk in line.split()
        }
        tokens = set(chain.from_iterable(tokenizer.sentences("\n".join(chunks), lines=True)))
        seen = sorted(token for token in tokens if letters.issuperset(token[0].lower() + token[1:]))
        shuffle = random.Random(0).shuffle
        shuffle(seen)
        words = dict.fromkeys(seen)
        best = (analyzer.analyze(word)[0].lemma for word in seen)
        others = (analysis.lemma for word in seen for analysis in analyzer.analyze(word)[1:])
        for lemma in chain(best, others):
            if len(words) >= count:
                break
            words.update(dict.fromkeys(form.form for form in analyzer.generate(lemma)[:MOST_FORMS]))
        chosen = list(words)[:count]
        if len(chosen) < count:
            raise ValueError(f"there are only {len(chosen):,} distinct words for {language}")
        shuffle(chosen)
        return chosen

    def _kept(self, name: str, lines: Callable[[], Iterable[str]]) -> Path:
        path = self.folder / name
        if not path.exists():
            write_bytes(path, "".join(f"{line}\n" for line in lines()).encode())
        return path


def _distinct_lines(files: Iterable[Path]) -> list[str]:
    return list(dict.fromkeys(line for file in files for line in read_lines(file) if line.strip()))


def _length(line: str) -> int:
    return line.count(" ") + 1


def _word_lines(sentence: str) -> int:
    return sum(line.partition("\t")[0].isdigit() for line in sentence.split("\n"))


def _spread(items: list[Item], size: int, measure: Callable[[Item], int]) -> Iterator[Item]:
    """Items of this size in all, in their order and from all parts of the list."""
    total = sum(map(measure, items))
    if total < size:
        raise ValueError(f"the data has {total:,} of the {size:,} words that are needed")
    passed = taken = 0
    for item in items:
        passed += measure(item)
        if taken * total < passed * size:
            taken += measure(item)
            yield item
