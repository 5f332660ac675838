cimport cython

from taggers.decoding.vocabulary cimport Vocabulary

@cython.final
cdef class Passage:
    cdef Vocabulary vocabulary
    cdef readonly int size, count
    cdef readonly int[::1] sentences, words, joined
    cdef dict long_forms
    cdef int longest
    cdef bint inside_sentence

    cpdef int clear(self) except -1
    cpdef int add(self, str text, Py_ssize_t start, Py_ssize_t end, bint joined) except -1
    cpdef int end_sentence(self) except -1
