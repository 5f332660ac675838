cimport cython

from taggers.decoding.decoder cimport Decoder
from taggers.decoding.parts cimport Scorer, Transitions
from taggers.decoding.trellis cimport Trellis
from morphfst.numbering cimport Numbering

cdef class HmmTransitions(Transitions):
    cdef object known
    cdef Py_ssize_t width
    cdef const float[::1] table

    cpdef float pair(self, long long previous, long long state) noexcept

cdef class HmmScorer(Scorer):
    cdef object model, describer
    cdef Numbering index
    cdef const int[::1] first, columns
    cdef const float[::1] weights, log_totals
    cdef float[::1] sums
    cdef Py_ssize_t tag_count
    cdef int[::1] tag_columns
    cdef list words

    cpdef void add_word(self, str form, list tags, list probabilities) except *
    @cython.locals(number=Py_ssize_t, at=Py_ssize_t)
    cpdef void score(self, Trellis trellis, float weight) except *

@cython.final
cdef class Expectation:
    cdef const int[::1] tokens, starts, first, states
    cdef Trellis trellis

    @cython.locals(shift=Py_ssize_t, at=Py_ssize_t)
    cpdef double count(
        self, Decoder decoder, const float[::1] scores, double[::1] uses, double[::1] pairs, int width
    ) except? 0
    @cython.locals(at=Py_ssize_t, word=Py_ssize_t)
    cdef void _fill(self, Py_ssize_t start, Py_ssize_t end, const float[::1] scores) except *
