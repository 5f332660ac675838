"""How well an afternoon's grammar tags, alone and with a spelling dictionary, as a Markdown table."""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from benchmarks.cache import Cache
from benchmarks.markdown import Row, print_table
from benchmarks.treebanks import compare, data_argument, tag_forms, ud_treebank
from morphfst.grammar.folder import BUILD_FOLDER, checksums, locate
from morphfst.grammar.tables import format_table, parse_weight, read_table
from morphfst.text.conllu import read_treebank
from taggers import Inputs, Settings, train
from taggers.inputs import TAGGERS

LEXICON_ROWS = 300
MEASURES = ("upos", "core", "lemma")
RAW = {"ru": ("ru", "ru.opencorpora"), "uk": ("uk", "uk.uagec")}
SOURCES = {"ru": (("cs", "train"), ("sk", "dev"), ("sl", "dev")), "uk": (("ru", "train"), ("cs", "train"))}
HUNSPELL = {"ru": "ru_RU.dic", "uk": "uk_UA.dic"}


def cut_grammar(code: str, folder: Path) -> Path:
    """A copy with the most frequent rows of lexicon.tsv, and with nothing that raw text has taught it."""
    whole = Path(locate(code))
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(
        whole, folder, ignore=shutil.ignore_patterns(BUILD_FOLDER, "acquired.*", "top.*", "tests.*")
    )
    frequencies: dict[str, float] = defaultdict(float)
    for row in read_table(whole / "acquired.tsv").rows("lemma", "weight"):
        frequencies[row.get("lemma")] += parse_weight(row.get("weight"))
    lexicon = read_table(whole / "lexicon.tsv")
    columns = [name for name in lexicon.header("lemma").columns if name != "weight"]
    ranked = sorted(
        lexicon.rows("lemma"), key=lambda row: -parse_weight(row.get("weight"), frequencies[row.get("lemma")])
    )
    kept = ([row.get(name) for name in columns] for row in ranked[:LEXICON_ROWS])
    (folder / "lexicon.tsv").write_bytes(format_table([columns, *kept]))
    return folder


def scores(data: Path, code: str, dictionaries: list[Path], tagger: str, cache: Cache) -> list[float | None]:
    """Of one run of training, on the language's dev treebank."""
    inputs = Inputs(
        cut_grammar(code, cache.folder / code),
        [data / "raw" / f"{name}.txt.gz" for name in RAW[code]],
        [(source, ud_treebank(data, source, part)) for source, part in SOURCES[code]],
        dictionaries=dictionaries,
    )
    gold = list(read_treebank(ud_treebank(data, code, "dev")))
    accuracy = compare(gold, tag_forms(train(inputs, Settings(tagger=tagger)), gold)).accuracy()
    return [accuracy[measure] for measure in MEASURES]


def table(data: Path, codes: tuple[str, ...], hunspell: Path, tagger: str, cache: Cache) -> Iterator[Row]:
    yield ["language", "dictionary", *MEASURES]
    for code in codes:
        for name, paths in (("none", []), ("Hunspell", [hunspell / HUNSPELL[code]])):
            if all(path.exists() for path in paths):
                key = code, name, tagger, checksums(locate(code))
                yield [
                    code,
                    name,
                    *cache.value("scores.json", key, partial(scores, data, code, paths, tagger, cache)),
                ]
            else:
                click.echo(f"{paths[0]} is missing; Debian has it in hunspell-{code}", err=True)


@click.command()
@data_argument
@click.argument("codes", nargs=-1, type=click.Choice(list(RAW)))
@click.option("--hunspell", default="/usr/share/hunspell", show_default=True, type=click.Path(path_type=Path))
@click.option("--tagger", default="combined", show_default=True, type=click.Choice(TAGGERS))
@click.option("--cache", default="build/afternoon", show_default=True, type=click.Path(path_type=Path))
def main(data: Path, codes: tuple[str, ...], hunspell: Path, tagger: str, cache: Path) -> None:
    """Print the table. Finished rows are kept, so a run resumes. Delete the cache after changing the code."""
    print_table(table(data, codes or tuple(RAW), hunspell, tagger, Cache(cache)))


if __name__ == "__main__":
    main()
