"""Token, word and sentence F1 from a treebank's raw text, by the `udeval` script of udtools; and what the
layout of a text costs."""

import subprocess
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from benchmarks.markdown import Row, print_table
from benchmarks.treebanks import data_argument, ud_treebank
from morphfst import Analyzer
from morphfst.text.files import read_bytes, read_lines, read_text
from morphfst.tokenizer import Batch, Tokenizer

METRICS = ("Tokens", "Words", "Sentences")


def wrapped(text: str, width: int, raggedness: int = 0) -> str:
    """Hard-wrapped. With `raggedness`, the width varies by up to so much, as in proportional type."""
    random, lines = Random(0), []
    for paragraph in text.split("\n\n"):
        line, room = "", width
        for word in paragraph.split():
            if line and len(line) + 1 + len(word) > room:
                lines.append(line)
                line, room = "", width + random.randint(-raggedness, raggedness)
            line = f"{line} {word}" if line else word
        lines += [line, ""]
    return "\n".join(lines)


# Each layout's change of case, which the unwrapped text that it is compared with gets too; width; raggedness.
LAYOUTS: dict[str, tuple[Callable[[str], str], int, int]] = {
    "70 columns": (str, 70, 0),
    "40": (str, 40, 0),
    "120": (str, 120, 0),
    "ragged": (str, 80, 6),
    "capitals": (str.upper, 70, 0),
    "lower case": (str.lower, 70, 0),
}


def running_text(treebank: Path) -> str:
    """Its sentences joined by spaces, with a blank line only where it marks a paragraph or document."""
    parts = []
    for line in read_lines(treebank):
        if line.startswith(("# newpar", "# newdoc")):
            parts.append("\n\n")
        elif line.startswith("# text = "):
            parts.append(line.removeprefix("# text = ") + " ")
    return "".join(parts)


def sentence_ends(tokenizer: Tokenizer, text: str) -> list[int]:
    """Where each sentence ends, counted in characters that are not white space."""
    ends, count = [], 0
    for batch in tokenizer.batches([text]):
        for first, last in pairwise(batch.sentences):
            count += len("".join(batch.text[batch.starts[first] : batch.ends[last - 1]].split()))
            ends.append(count)
    return ends


def sentence_f1(found: list[int], gold: list[int]) -> float:
    right = set(pairwise([0, *found])) & set(pairwise([0, *gold]))
    return 200 * len(right) / (len(found) + len(gold))


def wrapping_gains(tokenizer: Tokenizer, treebank: Path) -> Iterator[float]:
    """For each layout, its sentence F1 less that of the same text with no line breaks."""
    sentences = [
        line.removeprefix("# text = ") for line in read_lines(treebank) if line.startswith("# text = ")
    ]
    for recased, width, raggedness in LAYOUTS.values():
        gold = list(accumulate(len("".join(recased(sentence).split())) for sentence in sentences))
        text = recased(running_text(treebank))
        before, after = (sentence_ends(tokenizer, each) for each in (text, wrapped(text, width, raggedness)))
        yield sentence_f1(after, gold) - sentence_f1(before, gold)


def spanning_lines(tokenizer: Tokenizer, text: str) -> float:
    """The percentage of sentences that hold a line break."""
    spans = [
        "\n" in batch.text[batch.starts[first] : batch.ends[last - 1]]
        for batch in tokenizer.batches([text])
        for first, last in pairwise(batch.sentences)
    ]
    return 100 * sum(spans) / len(spans)


def conllu_lines(batch: Batch) -> Iterator[str]:
    """CoNLL-U in which every word hangs on the first, since the script wants trees."""
    for first, last in pairwise(batch.sentences):
        number = 0
        for token in range(first, last):
            form = "".join(batch.text[batch.starts[token] : batch.ends[token]].split())
            if token in batch.splits:
                yield f"{number + 1}-{number + batch.sizes[token]}\t{form}" + "\t_" * 8
            for word in batch.splits.get(token, [form]):
                number += 1
                yield f"{number}\t{word}\t_\t_\t_\t_\t{int(number > 1)}\t_\t_\t_"
        yield ""


def scores(tokenizer: Tokenizer, treebank: Path, udeval: str) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        gold, predicted = Path(folder, "gold.conllu"), Path(folder, "predicted.conllu")
        gold.write_bytes(read_bytes(treebank))
        batches = tokenizer.batches([running_text(treebank)])
        lines = (f"{line}\n" for batch in batches for line in conllu_lines(batch))
        predicted.write_bytes("".join(lines).encode())
        table = subprocess.check_output([udeval, "-v", "--no-enhanced", gold, predicted], text=True)
    cells = [line.replace("|", " ").split() for line in table.splitlines()]
    return {row[0]: float(row[3]) for row in cells if row and row[0] in METRICS}


@click.command()
@data_argument
@click.argument("languages", nargs=-1, required=True)
@click.option("--udeval", default="udeval", help="The script, if it is not on the PATH.")
def main(data: Path, languages: tuple[str, ...], udeval: str) -> None:
    """Score each bundled grammar's tokenizer on DATA/ud/LANGUAGE/dev.conllu.gz.

    The second table gives the change in sentence F1 when that text is wrapped, and the percentage of
    sentences that span lines in DATA/bitext/ntrex/LANGUAGE.txt.gz, which has a sentence or a headline a line.

    \b
    Example:
      python -m benchmarks.tokenizing data cs es pt
    """
    rows: list[Row] = [["language", *map(str.lower, METRICS)]]
    layouts: list[Row] = [["language", *LAYOUTS, "spanning lines"]]
    for language in languages:
        tokenizer, treebank = Tokenizer(Analyzer.load(language)), ud_treebank(data, language, "dev")
        found = scores(tokenizer, treebank, udeval)
        rows.append([language, *(f"{found[metric]:.2f}" for metric in METRICS)])
        news = data / "bitext" / "ntrex" / f"{language}.txt.gz"
        spanning = f"{spanning_lines(tokenizer, ''.join(read_text(news))):.2f}" if news.exists() else "-"
        layouts.append(
            [language, *(f"{gain:+.2f}" for gain in wrapping_gains(tokenizer, treebank)), spanning]
        )
    print_table(rows)
    print()
    print_table(layouts)


if __name__ == "__main__":
    main()
