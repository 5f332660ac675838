"""Jobs that compile: a whole grammar, the same after an edit, and a lexicon beside lexd and foma."""

import random
import shutil
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from benchmarks.speed.bench import Bench
from benchmarks.speed.table import Row
from benchmarks.speed.timing import MORPHFST, Command, Timing, time_process
from morphfst.grammar.folder import BUILD_FOLDER, bundled_codes, locate
from morphfst.grammar.tables import read_table

STEMS = 50_000
CONSONANTS, VOWELS = "bcdfghklmnprstvyz", "aeiou"
# Of each part of speech: a feature for each slot, with the affix of each value.
SLOTS = {
    "NOUN": {
        "Number": {"Sing": "", "Plur": "lar"},
        "Person": {"3": "", "1": "im", "2": "inuz"},
        "Case": {"Nom": "", "Acc": "i", "Gen": "in", "Dat": "e", "Loc": "da", "Abl": "dan", "Ins": "la"},
    },
    "VERB": {
        "Voice": {"Act": "", "Pass": "il", "Cau": "dir", "Rcp": "ish"},
        "Polarity": {"Pos": "", "Neg": "ma"},
        "Aspect": {"Hab": "", "Perf": "mish", "Prog": "iyor", "Prosp": "acak"},
        "Tense": {"Pres": "", "Past": "di", "Fut": "ecek"},
        "Mood": {"Ind": "", "Cnd": "sa", "Nec": "mali", "Opt": "ya"},
        "Person": {"3": "", "1": "m", "2": "n"},
        "Number": {"Sing": "", "Plur": "iz"},
    },
}


def compile_and_edit(bench: Bench) -> Iterator[Row]:
    """Czech from nothing, after edits, and exported; and a generated grammar beside lexd and foma."""
    yield from _grammar_rows(bench, "cs")
    export = (MORPHFST, "export", "-g", "cs", "--part", "lexicon", "-o", bench.scratch / "cs.att")
    yield Row("`export --part lexicon`, cs", bench.time(export))
    yield _beside_lexd_and_foma(bench)


def compile_others(bench: Bench) -> Iterator[Row]:
    """Each other grammar from nothing, and after edits."""
    for language in bundled_codes():
        yield from _grammar_rows(bench, language) if language != "cs" else ()


def _grammar_rows(bench: Bench, language: str) -> Iterator[Row]:
    folder, word = bench.scratch / language, bench.scratch / "word.txt"
    shutil.copytree(locate(language), folder, ignore=shutil.ignore_patterns(BUILD_FOLDER))
    yield Row(f"`compile`, {language}", _from_nothing(bench, folder))

    # The costliest edit of the lexicon lists an acquired word, since both lexicons then change.
    header = read_table(folder / "lexicon.tsv").header("lemma", "paradigm")
    listed = {row.get("lemma") for row in read_table(folder / "lexicon.tsv").rows("lemma", "paradigm")}
    acquired = read_table(folder / "acquired.tsv").rows("lemma", "paradigm")
    unlisted = (row for row in acquired if row.get("lemma") not in listed)

    def list_a_word() -> None:
        row = next(unlisted)
        cells = (row.get(name) if name in ("lemma", "paradigm", "marks") else "" for name in header.columns)
        _append(folder / "lexicon.tsv", "\t".join(cells))
        word.write_text(row.get("lemma") + "\n", "utf-8")

    numbers, letter = count(), min(listed, key=lambda lemma: not lemma.islower())[0]
    columns = read_table(folder / "rules.tsv").header("from", "to").columns

    def add_a_rule() -> None:
        rule = {"from": letter, "to": letter * 2, "context": f"# {letter * (3 + next(numbers) % 2)} _ +"}
        shutil.copy(Path(locate(language), "rules.tsv"), folder)
        _append(folder / "rules.tsv", "\t".join(rule.get(name, "") for name in columns))

    analyze = (MORPHFST, "analyze", "-g", folder, word)
    yield Row(f"`analyze` a word after adding a lexicon row, {language}", _after(bench, list_a_word, analyze))
    yield Row(f"`analyze` a word after adding a rule, {language}", _after(bench, add_a_rule, analyze))


def _beside_lexd_and_foma(bench: Bench) -> Row:
    folder, lexc, lexd = (bench.scratch / name for name in ("generated", "generated.lexc", "generated.lexd"))
    stems = _stems()
    _write_tables(folder, stems)
    lexc.write_text(_lexc(stems), "utf-8")
    lexd.write_text(_lexd(stems), "utf-8")
    foma = ("foma", "-e", f"read lexc {lexc}", "-e", f"save stack {bench.scratch / 'generated.foma'}", "-s")
    row = Row(f"`compile`, {STEMS:,} generated stems with slots and no rules", _from_nothing(bench, folder))
    return row.beside("lexd", bench.time(("lexd", lexd))).beside("foma", bench.time(foma))


def _from_nothing(bench: Bench, folder: Path) -> Timing:
    def forget() -> None:
        shutil.rmtree(folder / BUILD_FOLDER, ignore_errors=True)

    return _after(bench, forget, (MORPHFST, "compile", folder))


def _after(bench: Bench, change: Callable[[], None], command: Command) -> Timing:
    """The quickest of some runs, each after the change."""
    timings: list[Timing] = []
    while len(timings) < bench.stopwatch.runs and sum(t.cpu for t in timings) < bench.stopwatch.patience:
        change()
        timings.append(time_process(command))
    return min(timings)


def _append(table: Path, row: str) -> None:
    with open(table, "a", encoding="utf-8") as file:
        file.write(row + "\n")


def _stems() -> dict[str, list[str]]:
    """Those of each part of speech. Three in four are nouns."""
    chance, stems = random.Random(0), dict[str, None]()
    while len(stems) < STEMS:
        syllables = (chance.choice(CONSONANTS) + chance.choice(VOWELS) for _ in range(chance.randint(2, 4)))
        stems["".join(syllables) + chance.choice(CONSONANTS)] = None
    return {"NOUN": list(stems)[STEMS // 4 :], "VERB": list(stems)[: STEMS // 4]}


def _write_tables(folder: Path, stems: dict[str, list[str]]) -> None:
    (folder / "paradigms").mkdir(parents=True)
    tables = {
        "grammar.toml": ['name = "Generated"'],
        "letters.tsv": ["class\tletters", f"Cons\t{' '.join(CONSONANTS)}", f"Vowel\t{' '.join(VOWELS)}"],
        "lexicon.tsv": ["lemma\tparadigm", *(f"{stem}\t{pos}0" for pos in stems for stem in stems[pos])],
    }
    for pos, slots in SLOTS.items():
        for number, (feature, affixes) in enumerate(slots.items()):
            tables[f"paradigms/{pos}{number}.tsv"] = [
                f"cell\t{pos}{number}",
                *([f"tag\t{pos}", "lemma\t0"] if number == 0 else []),
                *(f"{feature}={value}\t{affix or 0}" for value, affix in affixes.items()),
                *([f"then\t{pos}{number + 1}"] if number + 1 < len(slots) else []),
            ]
    for name, rows in tables.items():
        (folder / name).write_text("\n".join(rows) + "\n", "utf-8")


def _lexc(stems: dict[str, list[str]]) -> str:
    values = {value for slots in SLOTS.values() for affixes in slots.values() for value in affixes}
    lines = ["Multichar_Symbols " + " ".join(f"+{value}" for value in sorted({*SLOTS, *values}))]
    lines += ["LEXICON Root", *(f"{stem} {pos} ;" for pos in stems for stem in stems[pos])]
    for pos, slots in SLOTS.items():
        names = [*(f"{pos}{number}" for number in range(len(slots))), "#"]
        lines += [f"LEXICON {pos}", f"+{pos}:0 {names[0]} ;"]
        for number, affixes in enumerate(slots.values()):
            lines.append(f"LEXICON {names[number]}")
            lines += [f"+{value}:{affix or 0} {names[number + 1]} ;" for value, affix in affixes.items()]
    return "\n".join(lines) + "\n"


def _lexd(stems: dict[str, list[str]]) -> str:
    lines = ["PATTERNS"]
    for pos, slots in SLOTS.items():
        lines.append(" ".join([pos, f"[<{pos}>:]", *(f"{pos}{number}" for number in range(len(slots)))]))
    for pos, slots in SLOTS.items():
        lines += [f"LEXICON {pos}", *stems[pos]]
        for number, affixes in enumerate(slots.values()):
            lines += [f"LEXICON {pos}{number}", *(f"<{value}>:{affix}" for value, affix in affixes.items())]
    return "\n".join(lines) + "\n"
