cimport cython

from morphfst.analysis.lookup cimport Analysis
from morphfst.text.letter_set cimport LetterSet
from taggers.decoding.emissions cimport Emissions
from taggers.decoding.lemmas cimport Lemmas
from taggers.decoding.tally cimport Tally

cdef double KNOWN_LEMMA_GAIN, LOWER_CASE_SHARE, SUFFIX_SHARE, LISTED_GAIN
cdef frozenset GUESSING
cdef int INSIDE_SENTENCE, CASELESS, UNMARKED, LISTED, ACQUIRED, GUESSED, MAX_CANDIDATES

@cython.final
cdef class Proposer:
    cdef object tagset, members, shape_readings
    cdef readonly object analyzer
    cdef Emissions emissions
    cdef readonly Lemmas lemmatizer
    cdef readonly Tally tally
    cdef double sharpness
    cdef int most_guesses
    cdef readonly object case, respeller
    cdef object lower, mender
    cdef dict transliteration
    cdef str letters
    cdef readonly str form
    cdef readonly int knowledge
    cdef LetterSet small_letters
    cdef bint is_plain, is_name, has_additions
    cdef int[::1] numbers, analyzer_numbers
    cdef double[::1] gains

    @cython.locals(word=str, spellings=list, each=Analysis, seen=int, rest=double)
    cpdef void propose(self, str form, int setting, list analyses=*) except *
    cdef list analyses(self, str form, int setting)
    cdef list spellings(self, str word, int setting)
    cdef str small(self, str word)
    cdef str transliterated(self, str word)
    @cython.locals(name_share=double, lemma=str)
    cdef void restore_capitals(self, int setting) except *
    @cython.locals(place=int, rival=int, tags=list)
    cdef void choose_lemmas(self, str form, int seen) except *
    @cython.locals(best=int, other=int, tags=list)
    cdef void borrow_lemma(self, str form, int place) except *
    cdef str seen_lemma(self, str form, tag)
    cdef void add_seen(self, str word, int setting) except *
    cdef void add_counts(self, int row, double scale) except *
    @cython.locals(analysis=Analysis, total=double, is_guess=bint, is_known=bint, is_firm=bint, lemma=object, members=object)
    cdef double add_analyses(self, list analyses, double share, bint is_caseless) except? -1
    cdef int tag_of(self, Analysis analysis) except -1
    cdef void add_guesses(self, str word, int setting, double share) except *
    @cython.locals(row=int, start=Py_ssize_t)
    cdef void add_suffixes(self, str kind, str word, double share) except *
    cdef void add_row(self, int row, double scale, double least) except *
