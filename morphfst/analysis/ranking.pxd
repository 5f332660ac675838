cimport cython

from morphfst.analysis.hits cimport Hits

@cython.final
cdef class Ranking:
    cdef int[::1] order, ties
    cdef double[::1] probabilities
    cdef float[::1] rounded

    @cython.locals(place=int, own=float, other=Py_ssize_t)
    cdef void rank(self, Hits hits) noexcept
