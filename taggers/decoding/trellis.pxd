cimport cython

@cython.final
cdef class Trellis:
    cdef readonly int size
    cdef readonly int[::1] words, starts, chosen, tags, readings
    cdef readonly long long[::1] states
    cdef readonly float[::1] scores
    cdef readonly double[::1] posteriors

    cpdef void clear(self) noexcept
    cpdef int add_token(self, int word, int candidates) except -1
    cpdef int add_candidates(self, int count) except -1
