cimport cython
from libc.stdint cimport int64_t

from taggers.bitext.direction cimport Direction

@cython.final
cdef class Sweep:
    cdef const int[::1] source, source_starts, target, target_starts
    cdef readonly Direction forward, backward
    cdef const int64_t[::1] rows
    cdef int[::1] cells
    cdef readonly int[::1] pair_targets
    cdef readonly int64_t[::1] pair_counts
    cdef readonly float[:, ::1] table, target_alone, source_alone
    cdef Py_ssize_t sample_step, source_start, source_size, target_start, target_size

    @cython.locals(pairs=Py_ssize_t, first_pair=Py_ssize_t, word=int, cell=int64_t, place=Py_ssize_t)
    cdef Py_ssize_t _number_pairs(
        self, const int64_t[::1] tokens_by_word, const int64_t[::1] sentences, int64_t[::1] latest
    ) noexcept
    @cython.locals(sentence=Py_ssize_t, i=Py_ssize_t, j=Py_ssize_t)
    cpdef void count(self, bint markov, bint agreeing) noexcept
    @cython.locals(sentence=Py_ssize_t, i=Py_ssize_t, j=Py_ssize_t, best=float, lesser=float, partner=Py_ssize_t)
    cpdef void link(self, bint markov, int[::1] partners, float[::1] probabilities) noexcept
    @cython.locals(i=Py_ssize_t, j=Py_ssize_t)
    cdef void _align(self, Py_ssize_t sentence, bint markov, bint sampled) noexcept

cdef void _run(Direction direction, Py_ssize_t words, Py_ssize_t given, bint markov, bint sampled) noexcept
