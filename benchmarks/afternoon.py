"""How well an afternoon's grammar tags: alone, with a spelling dictionary and with an encoder.

The grammar is a bundled one that keeps only the 300 most frequent rows of its lexicon.
"""

import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import click

from benchmarks.cache import Cache
from benchmarks.markdown import Row, print_table
from benchmarks.treebanks import data_argument, dev_scores, ud_treebank
from morphfst.grammar.folder import BUILD_FOLDER, checksums, locate
from morphfst.grammar.tables import format_table, parse_weight, read_table
from taggers import Inputs, Model, Settings, train

LEXICON_ROWS = 300
ENCODER = "FacebookAI/xlm-roberta-base"
MEASURES = ("upos", "core", "lemma")
RAW = {"ru": ["ru", "ru.opencorpora"], "uk": ["uk", "uk.uagec"], "tr": ["tr"], "lt": ["lt"]}
SOURCES = {"ru": ["cs/train", "sk/dev", "sl/dev"], "uk": ["ru/train", "cs/train"], "tr": [], "lt": ["lv/dev"]}
# An encoder also learns from languages that are no relatives.
ENCODER_SOURCES = SOURCES | {"tr": ["fi/dev", "en/train", "ru/train"], "lt": ["lv/dev", "ru/train"]}
HUNSPELL = {"ru": "ru_RU.dic", "uk": "uk_UA.dic", "tr": "tr_TR.dic", "lt": "lt_LT.dic"}
SETTINGS = ("alone", "hunspell", "encoder", "no-grammar")


@dataclass(frozen=True)
class Afternoon:
    data: Path
    code: str
    cache: Cache

    @property
    def raw(self) -> list[Path]:
        return [self.data / "raw" / f"{name}.txt.gz" for name in RAW[self.code]]

    def grammar(self, name: str = "cut", rows: int | None = LEXICON_ROWS) -> Path:
        """A copy with the most frequent rows of lexicon.tsv, and with nothing that raw text has taught it."""
        whole, folder = Path(locate(self.code)), self.cache.folder / f"{self.code}-{name}"
        shutil.rmtree(folder, ignore_errors=True)
        unwanted = shutil.ignore_patterns(BUILD_FOLDER, "acquired.*", "top.*", "tests.*")
        shutil.copytree(whole, folder, ignore=unwanted)
        counts: dict[str, float] = defaultdict(float)
        for row in read_table(whole / "acquired.tsv").rows("lemma", "weight"):
            counts[row.get("lemma")] += parse_weight(row.get("weight"))
        lexicon = read_table(whole / "lexicon.tsv")
        columns = [name for name in lexicon.header("lemma").columns if name != "weight"]
        ranked = sorted(
            lexicon.rows("lemma"), key=lambda row: -parse_weight(row.get("weight"), counts[row.get("lemma")])
        )
        kept = ([row.get(name) for name in columns] for row in ranked[:rows])
        (folder / "lexicon.tsv").write_bytes(format_table([columns, *kept]))
        return folder

    def inputs(self, grammar: Path | None, encoder: str | None = None) -> Inputs:
        names = [name.split("/") for name in (ENCODER_SOURCES if encoder else SOURCES)[self.code]]
        sources = [(code, ud_treebank(self.data, code, part)) for code, part in names]
        return Inputs(grammar, self.raw, sources, encoder=encoder)

    def trained(self, name: str, inputs: Callable[[], Inputs], settings: Settings) -> Model:
        key = self.code, name, settings, checksums(locate(self.code))
        path = self.cache.file(f"{self.code}.model", key, lambda: train(inputs(), settings).to_bytes())
        return Model.load(path)

    def row(self, name: str, model: Model) -> Row:
        scores = dev_scores(self.data, self.code, model)
        return [f"{self.code}, {name}", *(f"{scores[measure]:.2f}" for measure in MEASURES)]


def rows(afternoon: Afternoon, setting: str, hunspell: Path) -> Iterator[Row]:
    def inputs() -> Inputs:
        grammar = None if setting == "no-grammar" else afternoon.grammar()
        found = afternoon.inputs(grammar, ENCODER if has_encoder else None)
        return replace(found, dictionaries=[dictionary] if setting == "hunspell" else [])

    has_encoder, dictionary = setting in ("encoder", "no-grammar"), hunspell / HUNSPELL[afternoon.code]
    if setting == "hunspell" and not dictionary.exists():
        click.echo(f"{dictionary} is missing; Debian has it in hunspell-{afternoon.code}", err=True)
        return
    model = afternoon.trained(setting, inputs, Settings(keep_encoder=has_encoder))
    yield afternoon.row(setting, replace(model, encoder=None))
    if has_encoder:
        yield afternoon.row(f"{setting}, --keep-encoder", model)


@click.command()
@data_argument
@click.argument("codes", nargs=-1, type=click.Choice(list(RAW)))
@click.option("--only", multiple=True, type=click.Choice(SETTINGS), help="Train only in this setting.")
@click.option("--hunspell", default="/usr/share/hunspell", show_default=True, type=click.Path(path_type=Path))
@click.option("--cache", default="build/afternoon", show_default=True, type=click.Path(path_type=Path))
def main(data: Path, codes: tuple[str, ...], only: tuple[str, ...], hunspell: Path, cache: Path) -> None:
    """Print the table. A run resumes from the cache, which must be deleted after a change of the code."""

    def table() -> Iterator[Row]:
        yield ["model", *MEASURES]
        for code in codes or RAW:
            for setting in only or SETTINGS:
                yield from rows(Afternoon(data, code, Cache(cache)), setting, hunspell)

    print_table(table())


if __name__ == "__main__":
    main()
