import random
from array import array
from contextlib import suppress

import pytest

from morphfst import Analyzer, MorphError, storage
from morphfst.analysis.compiled import FORMAT
from tests.printing import printed

DATA = storage.pack("model", 2, {"name": "žena", "arrays": [b"abc", array("d", [0.5, 2])]})


def opened(data):
    return storage.unpack("model", 2, data, "m", dict)


def test_contents_come_back():
    contents = opened(DATA)
    assert contents["name"] == "žena"
    assert [view.tolist() for view in contents["arrays"]] == [[97, 98, 99], [0.5, 2]]


def test_any_cut_or_changed_byte_is_refused():
    for place in range(len(DATA)):
        for data in (DATA[:place], DATA[:place] + bytes([DATA[place] ^ 1]) + DATA[place + 1 :]):
            with pytest.raises(MorphError):
                opened(data)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (storage.pack("model", 3, {}), "needs a newer morphfst"),
        (storage.pack("grammar", 2, {}), "is not a morphfst model"),
        (storage.pack("model", 2, {"a": {"$array": ["i", 0, 64]}}), "damaged"),
    ],
)
def test_the_cause_is_named(data, message):
    with pytest.raises(MorphError, match=message):
        opened(data)


def use(contents):
    analyzer = Analyzer.from_bytes(storage.pack("grammar", FORMAT, contents))
    printed(analyzer, ["mouše", "Olze", "školami", "Sovou", "20-ti", "a-hradem"])
    analyzer.generate("škola")
    analyzer.table("rules")


@pytest.mark.parametrize(
    "change",
    [
        {"shapes": [["(", ""]]},
        {"shapes": [["a{99999999999999999999}", ""]]},
        {"shapes": [[".*", r"\9"]]},
        {"options": {"code": "xx", "features": 3}},
        {"options": {"code": "xx", "name_odds": float("nan")}},
        {"tables": 3},
        {"tables": {"rules": b"no zlib"}},
        {"generators": {}},
        {"spelling": [1, 2, 3]},
    ],
    ids=str,
)
def test_malformed_contents_under_a_right_checksum_are_refused(load, change):
    use(load("czech").compiled.contents)
    with pytest.raises(MorphError):
        use(load("czech").compiled.contents | change)


def test_no_number_in_an_array_leads_out_of_bounds(load):
    """Uncompiled, any such read raises IndexError."""
    chance, refused = random.Random(0), 0
    for _ in range(150):
        contents = storage.unpack("grammar", FORMAT, bytearray(load("czech").data), "g", dict)
        holders = [contents["readings"], *contents["transducers"].values()]
        view = chance.choice([v for holder in holders for v in holder.values() if isinstance(v, memoryview)])
        with suppress(ValueError):  # a number that the array's type cannot hold
            view[chance.randrange(len(view))] = chance.choice([-2, -1, 0, 1, 9, 200, 10**6, 2**31 - 1])
        try:
            use(contents)
        except MorphError:
            refused += 1
    assert 0 < refused < 150
