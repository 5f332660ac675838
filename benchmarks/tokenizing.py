"""Token, word and sentence F1 from a treebank's raw text, by the `udeval` script of udtools."""

import subprocess
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.markdown import Row, print_table
from benchmarks.treebanks import data_argument, ud_treebank
from morphfst import Analyzer
from morphfst.text.files import read_bytes, read_lines
from morphfst.tokenizer import Batch, Tokenizer

METRICS = ("Tokens", "Words", "Sentences")


def running_text(treebank: Path) -> str:
    """Its sentences joined by spaces, with a blank line only where it marks a paragraph or document."""
    parts = []
    for line in read_lines(treebank):
        if line.startswith(("# newpar", "# newdoc")):
            parts.append("\n\n")
        elif line.startswith("# text = "):
            parts.append(line.removeprefix("# text = ") + " ")
    return "".join(parts)


def conllu_lines(batch: Batch) -> Iterator[str]:
    """CoNLL-U in which every word hangs on the first, since the script wants trees."""
    for first, last in pairwise(batch.sentences):
        number = 0
        for token in range(first, last):
            form = batch.text[batch.starts[token] : batch.ends[token]]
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

    \b
    Example:
      python -m benchmarks.tokenizing data cs es pt
    """
    rows: list[Row] = [["language", *map(str.lower, METRICS)]]
    for language in languages:
        found = scores(Tokenizer(Analyzer.load(language)), ud_treebank(data, language, "dev"), udeval)
        rows.append([language, *(f"{found[metric]:.2f}" for metric in METRICS)])
    print_table(rows)


if __name__ == "__main__":
    main()
