"""What a transducer writes beside a lemma: where morphemes meet, and which morphemes a path has.

A mark is a code that no word may hold. A paradigm whose cells are listed writes only CUT, since the number of
its reading already tells the morphemes.
"""

from morphfst.limits import MAX_WORD_LENGTH

EVERYTHING = MAX_WORD_LENGTH  # as a number of letters that an edit cuts: it comes after the stem
FIRST_MARK = 0x40000
SILENT, SPELLED = FIRST_MARK, 2 * FIRST_MARK  # plus its number: a morpheme ends that has no letters, or some
CUT = 3 * FIRST_MARK  # a boundary, other than the end of the stem


def morpheme_mark(number: int, has_letters: bool) -> int:
    """What a path writes for a morpheme, which is silent if it has no letters."""
    return (SPELLED if has_letters else SILENT) + number
