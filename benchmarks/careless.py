"""How the bundled models tag their dev sets when these are typed carelessly, as a Markdown table."""

import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

import click
import regex

from benchmarks.markdown import Row, print_table
from benchmarks.treebanks import compare, data_argument, ud_treebank
from morphfst.text.case import LetterCase
from morphfst.text.conllu import read_treebank
from taggers import Tagger
from taggers.model import bundled_codes


def without_diacritics(form: str) -> str:
    """Only Latin letters are typed so."""
    bare = regex.sub(r"(?<=\p{Latin}\p{M}*)\p{M}", "", unicodedata.normalize("NFD", form))
    return unicodedata.normalize("NFC", bare)


def table(data: Path, codes: list[str]) -> Iterator[Row]:
    yield ["upos / lemma", "in capitals", "in small letters", "without diacritics"]
    for code in codes:
        gold, model = list(read_treebank(ud_treebank(data, code, "dev"))), Tagger.load(code).model
        case = model.analyzer.case if model.analyzer else LetterCase()
        typings: list[Callable[[str], str]] = [case.upper, case.lower, without_diacritics]
        cells = []
        for typed in typings:
            text = [[word._replace(form=typed(word.form)) for word in words] for words in gold]
            tagged = Tagger(model).tag_sentences([word.form for word in words] for words in text)
            accuracy = compare(text, list(tagged)).accuracy()
            cells.append(f"{accuracy['upos']:.1f} / {accuracy['lemma']:.1f}")
        yield [code, *cells]


@click.command()
@data_argument
@click.argument("codes", nargs=-1, type=click.Choice(bundled_codes()))
def main(data: Path, codes: tuple[str, ...]) -> None:
    """Print the table for the bundled models, or for those named."""
    print_table(table(data, list(codes or bundled_codes())))


if __name__ == "__main__":
    main()
