cimport cython

from morphfst.tokenizer.characters cimport Characters, breaks_sentence

cdef object _WORD, _PROBABLY_WORD

@cython.final
cdef class Boundaries:
    cdef Characters characters
    cdef object vocabulary
    cdef int most_signs

    cdef Py_ssize_t find(self, str text, Py_ssize_t at, object role, bint lines, bint final) except -2
    cdef Py_ssize_t _after_closers(self, str text, Py_ssize_t at) noexcept
    cdef Py_ssize_t _after_openers(self, str text, Py_ssize_t at) noexcept
    cdef bint _begins_sentence(self, str text, Py_ssize_t start, object role) except -1
