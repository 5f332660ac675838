cimport cython

from morphfst.analysis.finder cimport Finder
from morphfst.analysis.hits cimport Hits, bound_index
from morphfst.analysis.ranking cimport Ranking
from morphfst.analysis.readings cimport Readings
from morphfst.analysis.weights cimport Key
from morphfst.text.output cimport Output

cdef int LOWER, WORDS, GUESSER, INSIDE_SENTENCE, CASELESS, UNMARKED
cdef list SOURCE_NAMES

@cython.final
@cython.no_gc
@cython.freelist(64)
cdef class Analysis:
    cdef readonly str form, lemma, source, entry_lemma
    cdef readonly tuple inner_cuts, words
    cdef readonly object tag
    cdef readonly double probability
    cdef readonly int tag_number, reading, stem_end

@cython.locals(analysis=Analysis)
cpdef Analysis new_analysis(str form, str lemma, tag, double probability, str source, int reading)

cdef int _setting(bint inside_sentence, bint caseless, bint unmarked) noexcept
@cython.locals(analysis=Analysis, word=Analysis, first=Analysis, total=double)
cdef list _words_at(list analyses, str before, str form)

@cython.final
cdef class Lookup:
    cdef readonly Finder finder
    cdef Readings readings
    cdef Hits hits
    cdef Ranking ranking
    cdef Output output
    cdef object case
    cdef list tags
    cdef bint lower_lemmas

    cpdef list analyses(self, str word, int setting, bint shows_hidden)
    @cython.locals(has_single=bint, analysis=Analysis)
    cpdef list single_words(self, str word, int setting)
    @cython.locals(several=double)
    cpdef tuple division(self, str token, int setting)
    @cython.locals(last_key=Key, took_capitals=bint)
    cdef list _ranked(self, str word, bint shows_hidden, bint shows_words)
    cdef list _cuts(self, int entry)
    cdef tuple _forms(self, str token, int hit)
    cdef tuple _words(self, Analysis analysis, int hit, bint shows_hidden)
    cpdef double frequency(self, str word) except -1
    cdef int find(self, str word, int setting, bint shows_hidden) except -1
    cdef void rank(self, bint shows_hidden) except *
    cdef int write_form(self, Output output, str word) except -1
    @cython.locals(start=int)
    cdef int write_lemma(self, Output output, int hit) except -1
    cdef int _write_first_part(self, Output output, bint is_name) except -1
    @cython.locals(shared=int)
    cdef int _write_capitals(self, Output output, int start, int end) except -1

@cython.auto_pickle(False)
cdef class Lookups:
    cdef readonly object new_lookup
    cdef list _idle

    cpdef list candidates(self, str word, bint inside_sentence=*, bint caseless=*, bint unmarked=*)
    cdef Lookup _borrow(self)
