cimport cython
from libc cimport math

from taggers.models.emissions cimport Emissions, Rows

cdef int MAX_CANDIDATES
cdef double LEAST_SHARE, KNOWN_LEMMA_GAIN, SUFFIX_SHARE

@cython.final
cdef class Proposer:
    cdef object tagset, analyzer, kins, lexeme_classes, tag_numbers
    cdef Emissions emissions
    cdef double sharpness
    cdef readonly int size
    cdef readonly bint guessed
    cdef int[::1] numbers, places
    cdef readonly int[::1] tags
    cdef readonly double[::1] weights
    cdef double[::1] lemma_weights
    cdef readonly list lemmas

    @cython.locals(word=str)
    cpdef void propose(self, str form, bint inside_sentence) except *
    cdef void add_seen(self, str word, bint inside_sentence) except *
    @cython.locals(weight=double, total=double, is_guess=bint)
    cdef double add_analyses(self, list analyses, double share) except? -1
    @cython.locals(weight=double)
    cdef double analysis_weight(self, analysis) except? -1
    cdef int as_seen(self, int tag, int seen) except -1
    cdef void add_guesses(self, str word, bint inside_sentence, double share) except *
    @cython.locals(length=int)
    cdef void add_suffixes(self, str kind, str word, double share) except *
    cdef void add_row(self, Rows rows, int row, double scale) except *
    @cython.locals(place=int)
    cdef int add(self, int tag, double weight) except -1
    @cython.locals(kept=int, best=int, place=int, total=double)
    cdef void rank(self) except *
