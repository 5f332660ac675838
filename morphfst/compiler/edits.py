# cython: infer_types=True, annotation_typing=False, boundscheck=False, wraparound=False
"""What a segment reads in each direction, and the edit that turns that into what it writes.

A segment's text is a piece of a form, with marks among its letters. Before the end of the stem it goes on
with a tab and its piece of the lemma: `mouš<tab>moucha`. So that many can be compared quickly, an edit is a
string too. It has one character for the letters to cut, then the letters to add, and then each mark with how
many letters ago it was met. A number n is the character n + 1.
"""

from morphfst.analysis import marks as marking

FIRST_MARK, CUT, EVERYTHING = marking.FIRST_MARK, marking.CUT, marking.EVERYTHING
NO_EDIT = ""


def read_and_edit(texts: list[str], generates: bool) -> tuple[list[str], list[str]]:
    """For each text, what is read and the edit."""
    all_reads, edits = [], []
    for text in texts:
        tab = text.find("\t")
        form, lemma = (text, "") if tab < 0 else (text[:tab], text[tab + 1 :])
        letters, marks, morphemes = _without_marks(form) if _has_marks(form) else (form, "", "")
        reads, writes = (lemma + morphemes, letters) if generates else (letters, lemma + marks)
        shared = _shared_length(letters, lemma)
        cut = EVERYTHING if tab < 0 else min(len(reads) - shared, EVERYTHING)
        all_reads.append(reads)
        edits.append(chr(cut + 1) + writes[shared:] if tab >= 0 or writes else NO_EDIT)
    return all_reads, edits


def _has_marks(form: str) -> bool:
    highest = 0
    for character in form:
        highest = max(highest, ord(character))
    return highest >= FIRST_MARK


def _without_marks(form: str) -> tuple[str, str, str]:
    """The letters, the marks as an edit has them, and the marks of morphemes alone."""
    letters = marks = morphemes = ""
    for character in reversed(form):
        if ord(character) < FIRST_MARK:
            letters = character + letters
        else:
            marks = character + chr(len(letters) + 1) + marks
            morphemes = morphemes if ord(character) == CUT else character + morphemes
    return letters, marks, morphemes


def _shared_length(first: str, second: str) -> int:
    length = 0
    while length < min(len(first), len(second)) and first[length] == second[length]:
        length += 1
    return length
