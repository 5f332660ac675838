cimport cython

from morphfst.analysis.finder cimport Finder
from morphfst.analysis.hits cimport Hits
from morphfst.analysis.ranking cimport Ranking
from morphfst.analysis.readings cimport Readings
from morphfst.analysis.weights cimport Key
from morphfst.text.output cimport Output

cdef int LOWER, ACQUIRED, GUESSER, INSIDE_SENTENCE, CASELESS, UNMARKED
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
    cdef Ranking ranking
    cdef Output output
    cdef object case
    cdef list tags
    cdef const int[::1] printed_tags
    cdef int[::1] whole_classes, printed_classes
    cdef bint lower_lemmas

    @cython.locals(readings=Readings, reading=Py_ssize_t)
    cdef void _classify(self, const int[::1] printed_tags) except *
    @cython.locals(last_key=Key, took_capitals=bint)
    cpdef list analyses(self, str word, int setting, bint shows_hidden)
    cpdef double frequency(self, str word) except -1
    cdef int find(self, str word, int setting, bint shows_hidden) except -1
    cdef void rank(self, bint shows_hidden) noexcept
    cdef inline int tag_number(self, int reading, bint shows_hidden) noexcept
    cdef inline bint takes_capitals(self, int reading) noexcept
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

    @cython.locals(setting=int)
    cpdef list candidates(self, str word, bint inside_sentence=*, bint caseless=*, bint unmarked=*)
    cdef Lookup _borrow(self)
