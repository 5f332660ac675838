cimport cython

from morphfst.analysis.cascade cimport Cascade
from morphfst.analysis.hits cimport Hits
from morphfst.analysis.informal cimport Informal
from morphfst.analysis.restoring cimport Restorer
from morphfst.analysis.transducer cimport Transducer

cdef int MAX_WORD_LENGTH, LOWER, CAPITAL, UPPER, ANY_CASE, COMMON, NAME, INSIDE_SENTENCE, CASELESS, UNMARKED
cdef int LEXICON, GUESSER, NO_GUESS, NO_COMPOUND, SMALL_LETTER, CAPITAL_LETTER, HYPHEN, SIGN, OTHER, NO_LETTER, SHORTEST_TAIL

@cython.final
cdef class Finder:
    cdef readonly Cascade cascade
    cdef readonly object spelling, shapes
    cdef object case, lower
    cdef public object compounds, added
    cdef public bint has_closed_compounds
    cdef object endings, ending_hits
    cdef Hits stand_in_hits
    cdef Transducer stand_ins
    cdef int[::1] smalls
    cdef Informal informal
    cdef Restorer restorer
    cdef unsigned char[::1] sorts
    cdef int small_casing
    cdef bint mends_all, has_informal

    @cython.locals(cleaned=str, folded=str, lowered=str, is_native=bint, may_be_compound=bint)
    cpdef void find(self, Hits hits, str word, int setting) except *
    @cython.locals(length=Py_ssize_t, code=int, casing=int)
    cdef bint find_plain_line(self, Hits hits, str text, const int[::1] codes, Py_ssize_t start) except -1
    cdef str _lowered(self, str word)
    cdef int _read(self, Hits hits, str word, str lowered, int setting) except -1
    @cython.locals(inside_sentence=bint, spellings=list)
    cdef void _consult(self, Hits hits, str word, str lowered, int casing, int setting, bint may_guess) except *
    cdef bint _add_users_words(self, Hits hits, str lowered, int casing) except -1
    @cython.locals(most_precise=int)
    cdef bint _may_be_informal(self, Hits hits) noexcept
    cdef list _listed_standard(self, Hits hits, str lowered)
    cdef str _rejoined(self, Hits hits, str word, int setting)
    cdef bint _is_known(self, Hits hits, str word, int setting) except -1
    cdef bint _find_as_spelled(self, Hits hits, str word, int setting) except -1
    @cython.locals(start=int, length=int)
    cdef void _find_last_part(self, Hits hits, str word, str lowered, int casing, int setting) except *
    @cython.locals(base=str, ending=str, lowered=str, small_base=str, is_native=bint)
    cdef bint _find_with_ending(self, Hits hits, str word, int setting) except -1
    cdef bint _find_compound(self, Hits hits, str word, int setting) except -1
    cdef void _add_stand_ins(self, Hits hits, str base, str lowered) except *
    cpdef list _find_ending(self, tuple stems, int kind, str ending)
    cdef void _add_acronyms(self, Hits hits, str lowered) except *
    @cython.locals(reading=int)
    cdef void _add_shapes(self, Hits hits, list matches, double factor) except *
    cdef int _casing(self, str word, str lowered, int setting) except -1
    cdef bint _is_upper(self, str word, str lowered) except -1
    @cython.locals(content=int)
    cpdef int _content(self, str word) except -1
    cdef inline int _small(self, int code) noexcept
    cdef inline int _sort(self, int code) noexcept
