import itertools
import shutil
from collections import Counter

import pytest

from morphfst import Analyzer
from morphfst.grammar.acquired import AcquiredEntry
from morphfst.workbench.bench import Workbench
from morphfst.workbench.page import write_page

MARKUP = "</script><img src=x onerror=alert(1)><!--&amp;\"'"


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if program is None:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
        yield driver.chromium.launch(executable_path=program, args=["--disable-gpu", *offline])


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page, which must raise no error and ask for no other file."""
    page, events = browser.new_page(), []
    for name in ("console", "pageerror", "dialog", "request"):
        page.on(name, lambda event: events.append(getattr(event, "url", event)))
    path = tmp_path / "report.html"

    def open_page(html):
        path.write_bytes(html)
        page.goto(path.as_uri())
        return page

    yield open_page
    page.close()
    assert events == [path.as_uri()]


def lemmas(page):
    return page.locator("#entries td:first-child").all_text_contents()


def test_the_same_grammar_gives_the_same_page(acquired):
    first, second = (acquired.run("report", acquired.path / "sample.txt").stdout for _ in range(2))
    assert first == second
    assert "Most frequent unknown words" in first


def test_a_compiled_file_keeps_its_acquired_entries(run, acquired, tmp_path):
    run("compile", acquired.path, "-o", tmp_path / "small.mfst")
    assert '["bark","walk","","acquired",' in run("report", "-g", tmp_path / "small.mfst").stdout


def test_grids_rules_curve_and_search(show, acquired):
    page = show(acquired.run("report", acquired.path / "sample.txt").stdout_bytes)
    assert page.locator("#paradigm-cat td").all_text_contents()[-2:] == ["cat", "cats"]
    assert "stop+ed → stopp+ed → stopped" in page.inner_text("#rules")
    assert page.locator("polyline.all").bounding_box()["width"] > 400
    page.fill("#search", "BARKED")
    assert page.locator("#entries td").all_text_contents() == [
        *("bark", "walk", "", "acquired", "14", ""),
        "barked\xa08, barks\xa06",
    ]
    page.fill("#search", "woolly")
    assert lemmas(page) == ["sheep"]
    page.fill("#search", "")
    page.select_option("#source", "acquired")
    page.select_option("#paradigm", "cat")
    assert lemmas(page) == ["thu", "bark"]
    page.click("#paradigm-cat summary")
    page.click("#entries a")
    assert page.is_visible("#paradigm-cat table")


def test_users_text_stays_text(show, folder):
    (folder.path / "grammar.toml").write_text(f"name = '''{MARKUP} '''\ncredit = '''{MARKUP} '''")
    folder.add("paradigms/<b>", f"cell,{MARKUP}", "like,cat")
    folder.add("rules", f"{MARKUP},q,k,_ q,,,{MARKUP}")
    folder.add("lexicon", f"dog,{MARKUP},,,{MARKUP}")
    folder.add("words", f"<img>,{MARKUP},X")
    folder.add("letters", "Markup,< / >")  # or a word with them is not the grammar's, and is not listed
    page = show(write_page(Workbench.open(folder.path), Counter({"<img/>": 2, "dogs": 1, "cats": 1})))
    assert page.locator("img").count() == 0
    assert page.title().startswith(MARKUP)
    for part in ("h1", "#paradigms", "#rules", "#entries"):
        assert MARKUP in page.inner_text(part)
    assert "<img/>" in page.inner_text("#coverage")
    page.click("#entries a:has-text('script')")


def test_60000_entries_are_searched_without_drawing_them(show, unedited):
    bench = Workbench(Analyzer.load(unedited.path))
    words = itertools.islice(map("".join, itertools.product("bdfglmnprtaeiouk", repeat=4)), 60_000)
    bench.acquired = [AcquiredEntry(w, bench.grammar.paradigms["cat"], (), 1, {f"{w}s": 2}) for w in words]
    page = show(write_page(bench))
    assert len(lemmas(page)) == 100
    page.click("#more")
    assert len(lemmas(page)) == 200
    page.fill("#search", "ubers")
    assert lemmas(page) == ["uber"]
    assert page.inner_text("#found").startswith("1 of 60,0")
    assert not page.is_visible("#more")
