"""A few nouns and verbs of Russian, and a few sentences of Czech to tag them by."""

import shutil

import pytest

GRAMMAR = {
    "grammar.toml": 'name = "Little Russian"\ncode = "xx"',
    "letters.tsv": "class|letters\nVowel|а е и о у ы\nCons|б в г д ж з к л м н п р с т х ш",
    "paradigms/all.tsv": """cell|weight|сова|завод|видит
tag||NOUN Gender=Fem|NOUN Gender=Masc|VERB Mood=Ind
Case=Nom|9|а|0|none
Case=Acc|1|у|0|none
Case=Gen|1|ы|а|none
Person=3|1|none|none|ит""",
    "lexicon.tsv": "lemma|paradigm\nсова|сова\nкоза|сова\nзавод|завод\nмост|завод\nвидит|видит",
    "words.tsv": "form|tag|governs\nне|PART Polarity=Neg\nбез|ADP|Gen",
    "from/cs.tsv": """kind|from|to|insert|weight
tag|Case=Voc|Case=Nom
syntax|VERB Polarity=Neg|Polarity=none|PART Polarity=Neg <не>
letter|а е и о у ы б в г д ж з к л м н п р с т х ш|a e i o u y b v g d ž z k l m n p r s t x š
better letter|х|ch
source letter|í|i
cost|g|h||0""",
    "xpos.tsv": """tag|lemma|position|letters
NOUN|мост|1|NM
NOUN||1|NN
VERB||1|VB
Case=Nom||4|1
Case=Acc||4|4""",
}

WORDS = {
    "vidí": "VERB Mood=Ind|Person=3",
    "nevidí": "VERB Mood=Ind|Person=3|Polarity=Neg",
    "bez": "ADP Case=Gen",
    "chodí": "VERB Mood=Ind|Person=3",
    "chlad": "ADV _",
    ".": "PUNCT _",
}
SOURCE = """
sova/Fem/Nom vidí hrad/Masc/Acc .
hrad/Masc/Nom vidí kozu/Fem/Acc .
stůl/Masc/Nom nevidí most/Masc/Acc bez sovy/Fem/Gen .
kozo/Fem/Voc nevidí most/Masc/Acc .
sova/Fem/Nom chodí chlad .
"""


@pytest.fixture(scope="session")
def related(tmp_path_factory):
    """A folder with `grammar`, `bare` (the same with no from/ and no xpos), `cs.conllu` and `raw.txt`."""
    folder = tmp_path_factory.mktemp("related")
    for name, text in GRAMMAR.items():
        path = folder / "grammar" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.replace("|", "\t") + "\n", encoding="utf-8")
    shutil.copytree(folder / "grammar", folder / "bare", ignore=shutil.ignore_patterns("from", "xpos.tsv"))

    def row(number, word):
        form, *features = word.split("/")
        upos, feats = (WORDS.get(form) or "NOUN Case={1}|Gender={0}".format(*features)).split()
        return f"{number}\t{form}\t{form}\t{upos}\t_\t{feats}\t_\t_\t_\t_\n"

    lines = SOURCE.strip().split("\n") * 4
    sentences = ("".join(row(*each) for each in enumerate(line.split(), 1)) + "\n" for line in lines)
    (folder / "cs.conllu").write_text("".join(sentences), encoding="utf-8")
    raw = "Сова видит мост. Завод не видит козу без совы. Мост видит завод.\n"
    (folder / "raw.txt").write_text(raw * 5, encoding="utf-8")
    return folder
