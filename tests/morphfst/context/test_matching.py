"""The notation of context.tsv, and the matcher against a brute-force reading of it."""

import math
import random

import pytest

from morphfst.context.cohorts import Cohorts
from morphfst.context.matcher import Matcher
from morphfst.context.rules import RuleSet
from morphfst.grammar import context
from morphfst.grammar.notation import Inventory, make_tag
from morphfst.grammar.tables import Mistakes, Table
from morphfst.text.spelling import Spelling

LEAST_STRENGTH, REACH = 0.1, 20  # as docs/context.md states them
COLUMNS = ["rule", "prefer", "avoid", "word", "context", "unless", "weight", "stands for", "example"]
WORDS = {
    "yo": {"yo PRON Person=1": 1},
    "no": {"no ADV": 1},
    "la": {"el DET Gender=Fem": 0.75, "él PRON Person=3 Gender=Fem": 0.25},
    "el": {"el DET Gender=Masc": 1},
    "su": {"su DET": 1},
    "sabía": {"saber VERB Person=3": 0.5, "saber VERB Person=1": 0.5},
    "fui": {"ser VERB Person=1": 0.5, "ir VERB Person=1": 0.5},
    "orden": {"orden NOUN Gender=Masc": 0.5, "orden NOUN Gender=Fem": 0.5},
    "evi": {"ev NOUN Person[psor]=3": 0.5, "ev NOUN Person[psor]=1": 0.5},
    "solamente": {"solamente ADV": 1},
    ",": {", PUNCT": 1},
    '"': {'" PUNCT': 1},
}
INVENTORY = Inventory({"Person[psor]": ["1", "3"]})


def read(*rows):
    mistakes = Mistakes()
    cells = [[row.get(column.replace(" ", "_"), "") for column in COLUMNS] for row in rows]
    return context.read_context_rules(Table("context.tsv", [COLUMNS, *cells]), INVENTORY, mistakes), mistakes


def readings(form):
    for reading, share in WORDS[form.lower()].items():
        lemma, tag = reading.split(" ", 1)
        yield lemma, make_tag(INVENTORY.single(tag)), share


def gains(rules, sentence):
    """For each word, the gains of its readings. A word that begins with + is joined to the last."""
    rule_set, tags = RuleSet(rules, Spelling("abdefilmnorstuvyí", {}, {})), []
    matcher = Matcher(rule_set, Cohorts(rule_set, tags))
    matcher.begin()
    forms = [word.lstrip("+") for word in sentence]
    for word, form in zip(sentence, forms, strict=True):
        matcher.cohorts.open(form, form.istitle())
        for lemma, tag, share in readings(form):
            tags.append(tag)
            matcher.cohorts.add(len(tags) - 1, lemma, share)
        matcher.add(matcher.cohorts.close(), word != form)
    matcher.apply()
    return [
        [matcher.gain(at, each) for each in range(len(WORDS[form.lower()]))] for at, form in enumerate(forms)
    ]


@pytest.mark.parametrize(
    ("row", "sentence", "strengths"),
    [
        ({"context": '"yo" ADV* _'}, "Yo no no [sabía]", [0, 1]),
        ({"context": '"yo" ADV? _'}, "yo no no [sabía]", [0, 0]),
        ({"context": "“yo” PRON|ADV* _"}, "yo no la [sabía]", [0, 0.25]),
        ({"context": '"yo" ~PRON|ADV* _'}, "yo no la [sabía]", [0, 1]),
        ({"context": "PRON PRON _"}, "la la [sabía]", [0, 0]),
        ({"context": "# _"}, "[sabía] no", [0, 1]),
        ({"context": "#|PUNCT _"}, "no , [sabía]", [0, 1]),
        ({"context": "Any _"}, "[sabía]", [0, 0]),
        ({"context": "!DET _"}, "[sabía]", [0, 1]),
        ({"context": "!DET _"}, "la [sabía]", [0, 0.25]),
        ({"context": "!~PRON _"}, "la [sabía]", [0, 0]),
        ({"context": '_ !PUNCT* "yo"'}, "[sabía] el orden yo", [0, 1]),
        ({"context": '_ !PUNCT* "yo"'}, "[sabía] el , yo", [0, 0]),
        ({"context": '"yo" Any* _'}, "yo" + " no" * (REACH - 1) + " [sabía]", [0, 1]),
        ({"context": '"yo" Any* _'}, "yo" + " no" * REACH + " [sabía]", [0, 0]),
        ({"context": "_ + Any"}, "[sabía] +la", [0, 1]),
        ({"context": "_ + Any"}, "[+sabía] la", [0, 0]),
        ({"context": "ADV + _"}, "no [+sabía]", [0, 1]),
        ({"context": '"*mente" _'}, "solamente [sabía]", [0, 1]),
        ({"context": '<s*m*e> _ ; _ ","'}, "solamente [sabía]", [0, 1]),
        ({"context": '""" _'}, '" [sabía]', [0, 1]),
        ({"context": "Capital _"}, "Orden [sabía]", [0, 1]),
        ({"context": "[<el>|<él> !PRON gender=fem] _"}, "la [sabía]", [0, 0.75]),
        ({"context": "Gender=none _"}, "su [sabía]", [0, 1]),
        ({"unless": "DET _"}, "la [sabía]", [0, 0.25]),
        ({"word": "sabía"}, "[sabía]", [0, 1]),
        ({"word": "~NOUN"}, "[sabía]", [0, 0]),
        ({"avoid": "Person=3"}, "[sabía]", [-1, 1]),
        ({"prefer": "<ir>"}, "[fui]", [0, 1]),
        ({"prefer": "NOUN", "context": "[DET Gender=same] _"}, "la [orden]", [0, 0.75]),
        ({"prefer": "NOUN", "context": "[DET Gender=same] _"}, "su [orden]", [0, 0]),
        ({"prefer": "NOUN", "context": "Gender=other _"}, "el [orden]", [0, 1]),
        ({"prefer": "NOUN", "context": "[PRON Person=@Person[psor]] _"}, "yo [evi]", [0, 1]),
    ],
)
def test_the_strength_of_a_rule(row, sentence, strengths):
    rules, mistakes = read({"prefer": "Person=1", "weight": str(math.e), **row})
    mistakes.raise_if_any()
    place = next(at for at, word in enumerate(sentence.split()) if word.startswith("["))
    assert gains(rules, [word.strip("[]") for word in sentence.split()])[place] == pytest.approx(strengths)


def test_a_class_stands_for_its_description():
    rules, _ = read(
        {"rule": "Small", "stands_for": '"no"|[PRON Person=1]'},
        {"rule": "a heading"},
        {"prefer": "Person=1", "context": "[!Small] Small _"},
    )
    assert [gains(rules, [first, "no", "sabía"])[2][1] > 0 for first in ("el", "yo")] == [True, False]


@pytest.mark.parametrize(
    ("column", "cell", "message"),
    [
        ("prefer", "Persn=1", "did you mean 'Person'"),
        ("prefer", "Case=same", "written on the neighbour"),
        ("prefer", "VERB*", "cannot stand inside"),
        ("context", "NOUM _", "unknown part of speech or class"),
        ("context", "yo _", 'a form is written "yo"'),
        ("context", "DET", "needs a _"),
        ("context", "_ DET _", "only one _"),
        ("context", "[DET _", "not closed"),
        ("context", '"de facto" _', "is one word"),
        ("context", "DET|!ADJ _", "before the whole item"),
        ("context", "_ ,", 'write ","'),
        ("context", "[" * 5000, "nested"),
        ("context", "[" + " <a>|ADJ" * 12 + "] _", "combinations"),
        ("weight", "0.1", "use the column 'avoid'"),
        ("example", "Yo sabía.", "in brackets"),
        ("example", "Yo [sabía: Person=9].", "unknown value"),
    ],
)
def test_a_mistake_is_reported_with_its_place(column, cell, message):
    rules, mistakes = read({"prefer": "VERB", column: cell})
    (found,) = mistakes.found
    assert not rules
    assert found.startswith(f"context.tsv, row 2, column '{column}': ")
    assert message in found


def test_agreement_reaches_every_reading_of_a_word_that_has_very_many(monkeypatch):
    genders = ["Masc", "Fem", "Fem"] * 50
    monkeypatch.setitem(
        WORDS, "mar", {f"mar{n} NOUN Gender={each}": 1 / 150 for n, each in enumerate(genders)}
    )
    rules, _ = read({"prefer": "NOUN", "context": "[DET Gender=same] _"})
    assert [gain > 0 for gain in gains(rules, ["el", "mar"])[1]] == [each == "Masc" for each in genders]


def test_a_context_may_have_more_steps_than_are_screened():
    rules, _ = read({"prefer": "Person=1", "context": '"yo" ' + "ADV " * 17 + "_"})
    assert gains(rules, ["yo", *["no"] * 17, "sabía"])[-1][1] > 0
    assert gains(rules, ["el", *["no"] * 17, "sabía"])[-1][1] == 0


def passes(test, form, reading, own):
    lemma, tag, _ = reading
    if isinstance(test, context.Agreement):
        values = tag.get(test.feature), own.get(test.own)
        return (None not in values and values[0] != values[1]) == test.negated
    facts = {context.FORM: form, context.LEMMA: lemma, **tag.attributes}
    return (facts.get(test.attribute, "none") in test.values) != test.negated


def fits(description, form, reading, own=None):
    return any(all(passes(test, form, reading, own) for test in each) for each in description)


def share(item, form, own):
    if form is None:
        total = any(context.Test("#", context.YES) in each for each in item.description)
    else:
        total = sum(each[2] for each in readings(form) if fits(item.description, form, each, own))
    total = math.ceil(total) if item.possible else total
    return 1 - total if item.negated else total


def best_match(items, forms, own):
    if not items:
        return 1.0
    item, skipped = items[0], best_match(items[1:], forms, own) if items[0].repeat else 0.0
    if item.repeat == "*" and not forms:
        return skipped
    rest = items if item.repeat == "*" else items[1:]
    return max(skipped, share(item, forms[0] if forms else None, own) * best_match(rest, forms[1:], own))


def expected_gains(rules, forms, place):
    def best(contexts, own):
        before, after = forms[:place][::-1], forms[place + 1 :]
        found = [best_match(left, before, own) * best_match(right, after, own) for left, right in contexts]
        return max([strength for strength in found if strength >= LEAST_STRENGTH], default=0)

    total = [0.0] * len(WORDS[forms[place]])
    for rule in rules:
        strengths = [
            fits(rule.prefer, forms[place], each)
            * best(rule.contexts, each[1])
            * (1 - best(rule.unless, each[1]))
            for each in readings(forms[place])
        ]
        strengths = [strength if strength >= LEAST_STRENGTH else 0 for strength in strengths]
        if len(set(strengths)) > 1:
            total = [gain + math.log(rule.weight) * each for gain, each in zip(total, strengths, strict=True)]
    return total


@pytest.mark.parametrize("seed", range(30))
def test_random_rules_agree_with_brute_force(seed):
    pick = random.Random(seed)
    simple = ["PRON", "DET", "VERB|ADV", "Gender=Fem", "Person=1", "<ir>", '"la"|NOUN', "[!PRON Gender=any]"]
    described = [*simple, "Any", "#", "#|PUNCT", "Gender=same", "[PRON Person=other]|[DET Gender=same]"]

    def side():
        marks = [("", "", "!", "~", "!~"), described, ("", "", "*", "?")]
        return " ".join("".join(map(pick.choice, marks)) for _ in range(pick.choice((0, 1, 1, 2, 3))))

    def contexts(count):
        return " ; ".join(f"{side()} _ {side()}" for _ in range(count))

    rows = [
        {
            "prefer": pick.choice(simple),
            "context": contexts(pick.randint(1, 2)),
            "unless": contexts(pick.random() < 0.3),
        }
        for _ in range(12)
    ]
    rules, mistakes = read(*rows)
    mistakes.raise_if_any()
    for _ in range(8):
        forms = pick.choices(list(WORDS), k=pick.randint(1, 7))
        for place, found in enumerate(gains(rules, forms)):
            assert found == pytest.approx(expected_gains(rules, forms, place)), (forms, place)
