cimport cython

from morphfst.analysis.finder cimport Finder
from morphfst.analysis.hits cimport Hits
from morphfst.analysis.readings cimport Readings
from morphfst.analysis.weights cimport Key
from morphfst.text.output cimport Output

cdef int LOWER, ACQUIRED, GUESSER
cdef list SOURCE_NAMES

@cython.final
@cython.no_gc
@cython.freelist(64)
cdef class Analysis:
    cdef readonly str form, lemma, source
    cdef readonly object tag
    cdef readonly double probability
    cdef readonly int tag_number, reading, stem_end

@cython.locals(analysis=Analysis)
cpdef Analysis new_analysis(str form, str lemma, tag, double probability, str source, int reading)

@cython.final
cdef class Lookup:
    cdef Finder finder
    cdef Readings readings
    cdef Hits hits
    cdef Output output
    cdef list tags, tag_columns, source_columns
    cdef const int[::1] printed_tags
    cdef long long[::1] line_starts, line_ends
    cdef bint lower_lemmas

    cpdef list analyses(self, str word, bint inside_sentence, bint shows_hidden)
    cpdef double frequency(self, str word) except -1
    cpdef bytes lines(self, list words, int best)
    cdef void _write_lines(self, str word, int best) except *
    cdef double _find(self, str word, bint inside_sentence, bint shows_hidden) except -1
    cdef int _tag(self, int hit, bint shows_hidden) noexcept
    cdef bytes _tag_columns(self, int number)
    cdef inline Key _lemma_key(self, int hit) noexcept
    cdef bint _takes_capitals(self, int hit) noexcept
    @cython.locals(start=int)
    cdef void _write_lemma(self, int hit, str word) except *
    cdef void _write_first_part(self, bint is_name) except *
    @cython.locals(shared=int)
    cdef int _write_capitals(self, int start, int end) except -1

@cython.auto_pickle(False)
cdef class Lookups:
    cdef tuple _arguments
    cdef list _idle

    cpdef list candidates(self, str word, bint inside_sentence=*)
    cdef Lookup _borrow(self)
