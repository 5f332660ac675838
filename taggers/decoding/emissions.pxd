cimport cython

from taggers.decoding.parts cimport Part
from taggers.decoding.texts cimport Texts

@cython.final
cdef class Rows:
    cdef readonly Texts keys
    cdef const int[::1] starts, tags, guessed
    cdef const float[::1] weights

    cdef bint is_guessed(self, int row) noexcept
    cpdef int find(self, str key) except -2
    cpdef double total(self, int row) noexcept

@cython.final
cdef class Emissions(Part):
    cdef readonly list tags
    cdef readonly Rows words, suffixes
    cdef readonly double novelty
    cdef Texts lemmas, lexeme_classes

    cpdef str classes_of(self, str lemma)
