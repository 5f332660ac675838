cimport cython

from taggers.decoding.parts cimport Part

@cython.final
cdef class Rows:
    cdef readonly dict numbers
    cdef const int[::1] starts, tags
    cdef const float[::1] weights

    cpdef int find(self, str key) except -2
    cpdef double total(self, int row) noexcept

@cython.final
cdef class Emissions(Part):
    cdef readonly list tags
    cdef readonly Rows words, suffixes
    cdef readonly double novelty
    cdef readonly dict lexemes
