cimport cython

from morphfst.analysis.lookup cimport Analysis
from taggers.decoding.emissions cimport Emissions
from taggers.decoding.lemmas cimport Lemmas
from taggers.decoding.tally cimport Tally

cdef double KNOWN_LEMMA_GAIN, LOWER_CASE_SHARE, SUFFIX_SHARE, LISTED_GAIN
cdef frozenset GUESSING

@cython.final
cdef class Proposer:
    cdef object tagset, analyzer, lexeme_classes
    cdef Emissions emissions
    cdef readonly Lemmas lemmatizer
    cdef readonly Tally tally
    cdef double sharpness
    cdef readonly bint guessed
    cdef int[::1] numbers, analyzer_numbers
    cdef double[::1] gains

    @cython.locals(word=str)
    cpdef void propose(self, str form, bint inside_sentence) except *
    @cython.locals(place=int, rival=int, tags=list)
    cdef void choose_lemmas(self, str form, int seen) except *
    @cython.locals(best=int, other=int, tags=list)
    cdef void borrow_lemma(self, str form, int place) except *
    cdef str seen_lemma(self, str form, tag)
    cdef void add_seen(self, str word, bint inside_sentence) except *
    cdef void add_counts(self, int row, double scale) except *
    @cython.locals(analysis=Analysis, total=double, is_guess=bint, is_known=bint, lemma=object, classes=object)
    cdef double add_analyses(self, list analyses, double share) except? -1
    cdef int tag_of(self, Analysis analysis) except -1
    cdef void add_guesses(self, str word, bint inside_sentence, double share) except *
    @cython.locals(row=int, start=Py_ssize_t)
    cdef void add_suffixes(self, str kind, str word, double share) except *
    cdef void add_row(self, int row, double scale) except *
