cimport cython

from morphfst.tokenizer.boundaries cimport Boundaries
from morphfst.tokenizer.characters cimport Characters, breaks_sentence
from morphfst.tokenizer.endings cimport Endings
from morphfst.tokenizer.signs cimport Signs

@cython.final
cdef class Scan:
    cdef readonly str text
    cdef readonly list sentences
    cdef bint lines, final
    cdef Py_ssize_t count, closed, boundary
    cdef object buffer
    cdef int[::1] spans

    cdef int add(self, Py_ssize_t start, Py_ssize_t end) except -1
    cdef int close(self) except -1

@cython.final
cdef class Scanner:
    cdef object vocabulary
    cdef Characters characters
    cdef Boundaries boundaries
    cdef Signs signs
    cdef bint keeps_stops
    cdef str in_numbers, in_words, attached, apostrophes, hyphens
    cdef Py_ssize_t longest_word
    cdef Endings endings

    @cython.locals(scan=Scan, most_tokens=Py_ssize_t, most_characters=Py_ssize_t, is_long=bint)
    cpdef Scan scan(self, str text, bint lines, bint final)
    @cython.locals(token=Py_ssize_t)
    cpdef dict contractions(self, Scan scan)
    @cython.locals(sentence_start=Py_ssize_t)
    cdef Py_ssize_t _add_token(self, Scan scan, Py_ssize_t start) except -1
    @cython.locals(is_compound=bint)
    cdef Py_ssize_t _add_word(self, Scan scan, Py_ssize_t start) except -1
    cdef Py_ssize_t _add_compound(self, Scan scan, Py_ssize_t start, Py_ssize_t end) except -1
    cdef Py_ssize_t _add_mark(self, Scan scan, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(start=Py_ssize_t)
    cdef object _role_before(self, Scan scan, Py_ssize_t stop)
