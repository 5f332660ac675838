cimport cython

from morphfst.tokenizer.characters cimport Characters, breaks_sentence

cdef object _WORD, _PROBABLY_WORD

@cython.final
cdef class Boundaries:
    cdef Characters characters
    cdef object vocabulary

    cdef Py_ssize_t find(self, str text, Py_ssize_t at, object role, bint lines, bint final) except -2
    @cython.locals(start=Py_ssize_t)
    cdef bint lacks_space(self, str text, Py_ssize_t word_start, Py_ssize_t mark, Py_ssize_t at, object role) except -1
    cdef bint _begins_sentence(self, str text, Py_ssize_t start, object role) except -1
