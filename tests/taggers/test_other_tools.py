"""spaCy, Dask, udapi and UD's validator. Each test runs only where its tool is installed."""

import multiprocessing
import pickle
import subprocess
import sys
from multiprocessing.reduction import ForkingPickler
from pathlib import Path

import pytest

from taggers.formats.options import Options
from taggers.formats.running import tag_files

TEXT = "Sova vidí\nženu. Koza se myje."


@pytest.fixture
def tagged(tiny_tagger, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT, encoding="utf-8")
    options = Options(confidence=True, rejected=True)
    tag_files(tiny_tagger.model, [str(tmp_path / "a.txt")], str(tmp_path / "a.conllu"), options)
    return tmp_path / "a.conllu"


def test_the_spacy_component_tags_and_survives_saving(tiny_model_path, tmp_path):
    spacy = pytest.importorskip("spacy")
    pytest.importorskip("taggers.spacy_component")
    nlp = spacy.blank("cs")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("morphtag", config={"model": tiny_model_path})
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path, config={"components.morphtag.model": "moved away"})):
        doc = pipeline(TEXT)
        assert [token.pos_ for token in doc[:4]] == ["NOUN", "VERB", "SPACE", "NOUN"]
        assert (doc[3].lemma_, doc[3].morph.get("Case"), str(doc[1].morph)) == ("žena", ["Acc"], "")


def test_the_spacy_component_saves_to_bytes_and_to_a_named_folder(tiny_model_path, tmp_path):
    spacy = pytest.importorskip("spacy")
    pytest.importorskip("taggers.spacy_component")
    saved, from_bytes, from_disk = pipelines = [spacy.blank("cs") for _ in range(3)]
    for nlp, model in zip(pipelines, (tiny_model_path, "none", "none"), strict=True):
        nlp.add_pipe("morphtag", config={"model": model})
    saved.get_pipe("morphtag").to_disk(str(tmp_path / "saved"))
    from_disk.get_pipe("morphtag").from_disk(str(tmp_path / "saved"))
    from_bytes.from_bytes(saved.to_bytes())
    assert [nlp(TEXT)[3].lemma_ for nlp in pipelines] == ["žena"] * 3


@pytest.mark.parametrize(
    "code, text, expected",
    [
        ("ca", "Ve del camp al poble.", ["de", "el", "camp", "a", "el"]),
        ("es", "Viene del campo al pueblo.", ["de", "campo", "a", "pueblo", "."]),
    ],
)
def test_the_spacy_component_knows_contractions(code, text, expected):
    nlp = pytest.importorskip("spacy").blank(code)
    pytest.importorskip("taggers.spacy_component")
    nlp.add_pipe("morphtag")
    doc = nlp(text)
    assert [token.lemma_ for token in doc[1:6]] == expected and doc[1].pos_ == "ADP"


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_pool_is_sent_the_model_only_once(tiny_tagger, method):
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map(tiny_tagger.tag, [TEXT] * 3, 1) == [tiny_tagger.tag(TEXT)] * 3
    assert len(ForkingPickler.dumps(tiny_tagger)) < 500 < len(pickle.dumps(tiny_tagger))
    assert pickle.loads(pickle.dumps(tiny_tagger)) is pickle.loads(pickle.dumps(tiny_tagger))


def test_the_dask_example_on_a_local_cluster(tiny_tagger, tiny_model_path, tmp_path):
    pytest.importorskip("distributed")
    paths = [tmp_path / f"{name}.txt" for name in "abc"]
    for count, path in enumerate(paths, 1):
        path.write_text(f"{TEXT} " * count, encoding="utf-8")
    script = Path(__file__).parents[2] / "examples" / "tag_with_dask.py"
    subprocess.run(
        [sys.executable, script, "--workers=2", tiny_model_path, tmp_path / "dask", *paths], check=True
    )
    tag_files(tiny_tagger.model, list(map(str, paths)), f"{tmp_path}/here/", Options())
    for name in ("a.conllu", "b.conllu", "c.conllu"):
        assert (tmp_path / "dask" / name).read_bytes() == (tmp_path / "here" / name).read_bytes()


def test_udapi_loads_the_output(tagged):
    document = pytest.importorskip("udapi").Document(str(tagged))
    assert [tree.compute_text() for tree in document.trees] == ["Sova vidí ženu.", "Koza se myje."]


def test_the_validator_accepts_the_output_once_it_has_trees(tagged):
    pytest.importorskip("udtools")
    rows = [line.split("\t") for line in tagged.read_text(encoding="utf-8").split("\n")]
    for cells in rows:
        if cells[0].isdigit():
            cells[6:8] = ["0", "root"] if cells[0] == "1" else ["1", "dep"]
    tagged.write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
    validator = Path(sys.executable).with_name("udvalidate")
    result = subprocess.run(
        [validator, "--lang", "cs", "--level", "2", tagged], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
