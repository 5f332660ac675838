"""Carrying a treebank back to an older release's conventions."""

from benchmarks.projection_release import in_old_conventions
from morphfst.tags import Tag
from morphfst.text.conllu import TreebankWord


def sentences(*lines):
    return [
        [
            TreebankWord(form, None, Tag(upos), relation=relation)
            for form, upos, relation in map(str.split, line)
        ]
        for line in (line.split(", ") for line in lines)
    ]


def test_the_shared_sentences_show_the_old_tags():
    new = sentences("is AUX cop, red ADJ root", "is AUX aux, going VERB root", "oh INTJ root") * 2
    old = sentences("is VERB _, red ADJ _", "is AUX _, going VERB _")
    train = sentences("was AUX cop, blue ADJ root", "was AUX aux, eating VERB root", "oh INTJ root")
    tags = [[word.tag for word in words] for words in in_old_conventions(train, new, old)]
    assert tags == [[Tag("VERB"), Tag("ADJ")], [Tag("AUX"), Tag("VERB")], [None]]
