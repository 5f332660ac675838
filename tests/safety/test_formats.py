"""Files that were written in a released format must always open, and give what they gave then.

`python -m tests.safety.test_formats` records those that are missing.
Never build a released one again, or change a recorded output, to make a test pass.
"""

from contextlib import chdir

import pytest

from tests.safety.conftest import FIXTURES, invoke

BITEXT = "--source sk sk.conllu --bitext sk sk.txt cs.txt"
TRANSFER = "-g little --source sk sk.conllu --raw cs.txt"
RECIPES = {
    "little.mfst": "morphfst compile little",
    "tnt.model": "morphtag train --tagger tnt --annotated cs.conllu",
    "brants.model": "morphtag train --tagger tnt --method brants --annotated cs.conllu",
    "wsabie.model": "morphtag train --tagger wsabie --annotated cs.conllu",
    "hmm.model": f"morphtag train --tagger hmm {BITEXT}",
    "combined.model": "morphtag train -g little --annotated cs.conllu",
    "transfer.model": f"morphtag train {TRANSFER}",
    "direct.model": f"morphtag train --method direct {TRANSFER}",
    "subtags.model": f"morphtag train --method subtags {TRANSFER}",
    # Model format 3, which carries a grammar of format 4.
    "combined-3.model": "morphtag train -g little --annotated cs.conllu",
    "transfer-3.model": f"morphtag train {TRANSFER}",
    "wsabie-3.model": "morphtag train --tagger wsabie --annotated cs.conllu",
    "hmm-3.model": f"morphtag train --tagger hmm {BITEXT}",
}


def output_of(name):
    if name.endswith(".mfst"):
        return invoke(f"morphfst analyze -g formats/{name} words.txt")
    return invoke(f"morphtag tag -m formats/{name} --format vertical", "Stará sova hledá kočku v Praze.")


@pytest.mark.parametrize("name", RECIPES)
def test_a_recorded_file_gives_its_recorded_output(name):
    with chdir(FIXTURES):
        assert output_of(name) == (FIXTURES / "formats" / f"{name}.txt").read_text("utf-8")


if __name__ == "__main__":
    with chdir(FIXTURES):
        for name, recipe in RECIPES.items():
            if not (FIXTURES / "formats" / name).exists():
                invoke(f"{recipe} -o formats/{name}")
                (FIXTURES / "formats" / f"{name}.txt").write_text(output_of(name), "utf-8")
