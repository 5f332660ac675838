"""Damaged input gets an error or a result, never a crash. fuzz.py drives the same targets for longer."""

import io
import random
import shutil
import tempfile
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner

from morphfst import Analyzer, MorphError, storage
from morphfst.cli import main
from morphfst.compiler.build import Build
from morphfst.dictionaries.reading import open_dictionary
from morphfst.grammar.tables import read_table
from morphfst.text.conllu import read_treebank
from morphfst.text.workbooks import format_sheet
from morphfst.tokenizer import Tokenizer
from taggers import Tagger, model
from taggers.bitext.corpus import Bitext, read_bitexts
from taggers.bitext.pharaoh import read_links
from taggers.evidence.transfer.table import read_transfer_table
from taggers.formats.options import Options
from taggers.formats.running import tag_files
from taggers.formats.xpos import PositionalTags
from tests.printing import listed_words, printed

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMATS = FIXTURES / "formats"
TEXT = "Mladá ŽENA nehledá 12 sov, aby 3tý Xyzzy hradem-kůře atd. Ses v Praze?"
PIECES = [
    *"\t\t\t\n\n\n\r\0 ;,.|/=+~#_*?!<>()[]{}\\\"'-:0019aěŽ\u0301\u00ad\ufeff\u2028²٣ßİ",
    *("none", "like", "tails", "then", "lemma", "žena", "Cons", "Letter", "fleeting", "NOUN", "Case=Nom"),
    *(" > hrad", "{A}", "\\2", "(a*)*", "1e300", "1e-300", "nan", "-1", "9" * 5000, "U+D800", "U+FFFFFF"),
]
NUMBERS = [0, 1, -1, 2, 7, 63, 64, 127, 128, 255, 256, 1000, 2**15, 2**31 - 1, -(2**31), 2**40]
VALUES = [*NUMBERS, None, 0.5, 1e300, float("nan"), float("inf"), "", "(", "\ud800", [], {}, [[]]]


class Choices:
    """Decisions that are read from the bytes, so that a small change to them changes one decision."""

    def __init__(self, data):
        self.bytes = iter(data)

    def below(self, count):
        return (next(self.bytes, 0) + 256 * next(self.bytes, 0)) % count

    def one_of(self, items):
        return items[self.below(len(items))]


def damaged_text(path, choices):
    text = path.read_text("utf-8")
    for _ in range(1 + choices.below(4)):
        start = choices.below(len(text) + 1)
        borrowed = text[choices.below(len(text) + 1) :][: choices.below(12)]
        piece = choices.one_of(["", borrowed, *[choices.one_of(PIECES)] * 3])
        text = text[:start] + piece + text[start + choices.one_of([0, 0, 1, 2, 9]) :]
    return text.encode()


def places(node):
    """Of the arrays and values in a file. Arrays count thrice, and long lists only by their ends."""
    keys = list(node) if isinstance(node, dict) else sorted({0, len(node) - 1}) if node else []
    for key in keys:
        yield from [(node, key)] * (3 if isinstance(node[key], memoryview) else 1)
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def damaged_file(path, kind, choices):
    """With the right checksum, so that only the checks on the contents stand in its way."""
    format_number = storage.format_of(path.read_bytes())
    contents = storage.unpack(kind, format_number, path.read_bytes(), path.name, dict)
    for _ in range(choices.one_of([1, 1, 2])):
        node, key = choices.one_of(list(places(contents)))
        value, how = node[key], choices.below(8)
        if isinstance(value, memoryview) and len(value) and how > 1:
            data, size = bytearray(value.tobytes()), value.itemsize
            start = choices.below(len(value)) * size
            old = int.from_bytes(data[start : start + size], "little")
            new = choices.one_of(
                [old + 1, old - 1, old ^ 1 << choices.below(8 * size), choices.one_of(NUMBERS)]
            )
            data[start : start + size] = (new % 256**size).to_bytes(size, "little")
            node[key] = memoryview(data).cast(value.format)
        elif isinstance(value, memoryview | list | str) and how < 2:
            node[key] = value[: choices.one_of([0, 1, -1, len(value) // 2])]
        else:
            node[key] = (
                value + choices.one_of([-1, 1]) if type(value) is int and how < 5 else choices.one_of(VALUES)
            )
    return storage.pack(kind, format_number, contents)


def use_analyzer(analyzer):
    words = Tokenizer(analyzer).words(TEXT)
    printed(analyzer, words)
    for word in words:
        analyzer.analyze(word), analyzer.candidates(word, True), analyzer.frequency(word)
    analyzer.generate("moucha"), analyzer.generate("kočka")


def tables(choices, folder, names="**/*.t*"):
    grammar = shutil.copytree(FIXTURES / "little", folder / "little", ignore=shutil.ignore_patterns(".build"))
    path = choices.one_of(sorted(grammar.glob(names)))
    path.write_bytes(damaged_text(path, choices))
    build = Build(str(grammar))
    analyzer = Analyzer.from_bytes(build.compile())
    use_analyzer(analyzer)
    read_transfer_table(analyzer, "sk")
    PositionalTags(analyzer.table("xpos"), build.grammar.inventory)


def workbench(choices, folder):
    tables(choices, folder)
    text, treebank = FIXTURES / "cs.txt", FIXTURES / "cs.conllu"
    for command, *arguments in (
        ["test"],
        ["export"],
        ["acquire", text],
        ["report", text],
        ["evaluate", treebank],
        ["explain", "--expect", "moucha NOUN Case=Gen", "mouše"],
        ["generate", "--grid", "kra"],
    ):
        line = map(str, [command, "-g", folder / "little", *arguments])
        assert CliRunner().invoke(main, list(line), catch_exceptions=False).exit_code in (0, 1)


def rules(choices, folder):
    tables(choices, folder, "rules.tsv")


@cache
def recorded_model():
    return model.Model.load(FORMATS / "tnt.model")


def damaged_copy(name, choices, folder):
    (folder / name).write_bytes(damaged_text(FIXTURES / name, choices))
    return str(folder / name)


def treebanks(choices, folder):
    path, tagged = damaged_copy("cs.conllu", choices, folder), str(folder / "tagged")
    with suppress(MorphError):
        list(read_treebank(path))
    tag_files(recorded_model(), [path], tagged, Options(input="conllu"))
    if b"\r" in Path(path).read_bytes():  # it may end a line or belong to a cell
        return
    before, after = (
        [row.split(b"\t") for row in Path(name).read_bytes().splitlines()] for name in (path, tagged)
    )
    assert [row[1:2] + row[6:] for row in after] == [row[1:2] + row[6:] for row in before]


def lists(choices, folder):
    assert not any("\t" in word for word in listed_words(damaged_copy("words.txt", choices, folder)))
    open_dictionary(damaged_copy("dictionary.tsv", choices, folder)).as_entries()


def workbooks(choices, folder):
    data = io.BytesIO(format_sheet([["lemma", "paradigm"], ["hrad", 1.5], ["sova", "žena"]]))
    with zipfile.ZipFile(data) as source, zipfile.ZipFile(folder / "a.xlsx", "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if "sheet1" in name:
                merged = b'</sheetData><mergeCells><mergeCell ref="B2:C3"/></mergeCells>'
                (folder / "sheet").write_bytes(
                    content.replace(b"</sheetData>", merged).replace(b"><", b">\n<")
                )
                content = damaged_text(folder / "sheet", choices)
            target.writestr(name, content)
    for row in read_table(folder / "a.xlsx").rows("lemma"):
        assert isinstance(row.get("paradigm"), str)


def alignments(choices, folder):
    bitext = Bitext(
        "sk", FIXTURES / "sk.txt", FIXTURES / "cs.txt", damaged_copy("links.txt", choices, folder)
    )
    split = Tokenizer().words
    _, [translation] = read_bitexts([bitext], {"sk": split}, split)
    links = read_links(translation)
    assert all(0 <= token < len(translation.source.tokens) for token in links.source)
    assert all(0 <= token < len(translation.target.tokens) for token in links.target)


def grammars(choices, folder):
    use_analyzer(Analyzer.from_bytes(damaged_file(FORMATS / "little.mfst", "grammar", choices)))


def models(choices, folder):
    data = damaged_file(choices.one_of(sorted(FORMATS.glob("*.model"))), "model", choices)
    loaded = model.Model.from_bytes(data, "the model")
    list(Tagger(loaded).tag(TEXT, confidence=True))
    tag_files(loaded, [str(FIXTURES / "cs.txt")], str(folder / "tagged"), Options())


TARGETS = {
    workbooks: 60,
    workbench: 30,
    rules: 20,
    treebanks: 150,
    lists: 100,
    alignments: 100,
    grammars: 200,
    models: 200,
}


def attempt(target, data):
    """Whether the input was accepted."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            target(Choices(data), Path(folder))
        except MorphError as error:
            # What a kernel that was built with bounds checks says; any other build would have read on.
            assert "Out of bounds" not in str(error.__cause__)
            return False
        except UnicodeEncodeError:  # half a surrogate pair in a forged file; commands report it in a line
            return False
    return True


@pytest.mark.parametrize("target", TARGETS)
def test_damage_is_refused_or_harmless(target):
    outcomes = {attempt(target, random.Random(seed).randbytes(128)) for seed in range(TARGETS[target])}
    assert outcomes == {True, False}
