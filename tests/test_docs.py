"""Runs the commands and the Python examples of each page of the manual, in order, in a folder of small files.

Output is compared with what the page shows: a `text` block after the example, or the lines under an indented
command. Installing, `make`, encoders and the benchmarks are left out: they need a network or the data folder.
"""

import doctest
import gzip
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

pytestmark = pytest.mark.compiled

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OTHER_TOOLS = ("foma", "flookup", "hfst-txt2fst", "hfst-optimized-lookup")
COMMAND = r"^(?:morphfst|morphtag|echo|foma|hfst-\S+) (?:.*\\\n)*.*"

# What the pages call the user's own files.
STAND_INS = {
    "cs.conllu": "czech english swedish treebank gold earlier first second",
    "cs.txt": "en sv novels",
    "sk.txt": "da da2",
}
LIFT = """<lift version="0.13"><entry>
<lexical-unit><form lang="cs"><text>sova</text></form></lexical-unit>
<sense><grammatical-info value="n.f."/><gloss lang="en"><text>owl</text></gloss></sense>
</entry></lift>"""

BLOCK = re.compile(r"(?m)^```(\w*)\n((?:.*\n)*?)```$(?:\n+```text\n((?:.*\n)*?)```$)?|((?:^    .*\n\n?)+)")


def examples(page):
    """Each example as the program that runs it, its text, and the output that the page shows, if any."""
    for match in BLOCK.finditer(page.read_text("utf-8")):
        language, code = match[1], match[2] or textwrap.dedent(match[4] or "")
        if language == "python" or code.startswith("from "):
            yield sys.executable, code, match[3]
        elif language == "sh" and not re.search(r"(?m)^(make|git|pip|conda|micromamba)\b|--encoder", code):
            yield "bash", code, match[3]
        elif language is None:
            for command, shown in re.findall(rf"(?m)({COMMAND})\n((?:(?!{COMMAND}).+\n)*)", code):
                if "--encoder" not in command:
                    yield "bash", command, shown or None


def is_shown(shown, output):
    """White space is free, and `...` stands for anything."""
    return doctest.OutputChecker().check_output(
        shown, output, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    )


def test_another_output_is_noticed():
    assert is_shown("a  b\n...\n", "a\tb\nc\n") and not is_shown("a b\n", "a c\n")
    assert sum(shown is not None for page in PAGES for _, _, shown in examples(page)) > 10


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "grammars").symlink_to(ROOT / "grammars")
    shutil.copytree(FIXTURES / "little", tmp_path / "mygrammar")
    for source, names in STAND_INS.items():
        for name in names.split():
            shutil.copy(FIXTURES / source, tmp_path / f"{name}{Path(source).suffix}")
    shutil.copy(ROOT / "examples" / "ru.txt", tmp_path / "russian.txt")
    (tmp_path / "news.txt.gz").write_bytes(gzip.compress((FIXTURES / "cs.txt").read_bytes()))
    (tmp_path / "vectors.txt").write_text("2 3\na 0.1 0.2 0.3\nžena 0.3 0.1 0.2\n", encoding="utf-8")
    (tmp_path / "words.lift").write_text(LIFT, encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name)
def test_the_examples_print_what_is_shown(page, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for program, code, shown in examples(page):
        if any(re.search(rf"(?m)(^|\| ){tool} ", code) and not shutil.which(tool) for tool in OTHER_TOOLS):
            continue
        options = ["-e", "-o", "pipefail"] if program == "bash" else []
        result = subprocess.run(
            [program, *options, "-c", code],
            cwd=folder,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, f"{code}\n{result.stdout[-1000:]}\n{result.stderr[-2000:]}"
        assert shown is None or is_shown(shown, result.stdout), f"{code}\nprints\n{result.stdout}"


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    targets = [(page.parent / file if file else page, anchor) for file, anchor in links]
    assert [file for file, _ in targets if not file.exists()] == []
    assert [
        f"{file.name}#{anchor}" for file, anchor in targets if anchor and anchor not in anchors(file)
    ] == []


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
