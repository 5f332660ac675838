cimport cython
from libc cimport math

from morphfst.analysis.lookup cimport Analysis
from taggers.decoding.emissions cimport Emissions

cdef int MAX_CANDIDATES
cdef double LEAST_SHARE, KNOWN_LEMMA_GAIN, LOWER_CASE_SHARE, SUFFIX_SHARE, LISTED_GAIN

@cython.final
cdef class Proposer:
    cdef object tagset, analyzer, lexeme_classes
    cdef dict kin_numbers
    cdef int seen
    cdef Emissions emissions
    cdef double sharpness
    cdef readonly int size
    cdef readonly bint guessed
    cdef int[::1] numbers, analyzer_numbers, kins, kin_places
    cdef readonly int[::1] tags
    cdef readonly double[::1] weights
    cdef double[::1] strongest, gains
    cdef readonly list lemmas

    @cython.locals(word=str)
    cpdef void propose(self, str form, bint inside_sentence) except *
    cdef void add_seen(self, str word, bint inside_sentence) except *
    @cython.locals(place=int)
    cdef void add_counts(self, int row, double scale) except *
    @cython.locals(analysis=Analysis, total=double, is_guess=bint, is_known=bint, lemma=object, classes=object)
    cdef double add_analyses(self, list analyses, double share) except? -1
    cdef int tag_of(self, Analysis analysis) except -1
    cdef void add_guesses(self, str word, bint inside_sentence, double share) except *
    @cython.locals(row=int, start=Py_ssize_t)
    cdef void add_suffixes(self, str kind, str word, double share) except *
    cdef void add_row(self, int row, double scale) except *
    @cython.locals(place=int)
    cdef void add(self, int tag, double weight, str lemma) except *
    cdef int append(self, int tag) except -1
    cdef int kin_of(self, int tag) except -1
    @cython.locals(kept=int, best=int, place=int, total=double)
    cdef void rank(self) except *
