cimport cython

@cython.final
cdef class Scan:
    cdef readonly str text
    cdef readonly list sentences
    cdef readonly dict joined
    cdef bint lines, final, is_waiting
    cdef Py_ssize_t count, closed, boundary
    cdef object buffer
    cdef int[::1] spans

    cpdef str token(self, Py_ssize_t number)
    cdef int add(self, Py_ssize_t start, Py_ssize_t end) except -1
    cdef void extend(self, Py_ssize_t end) except *
    cdef int close(self) except -1

@cython.locals(text=str, splits=dict, joined=dict, words=list, start=Py_ssize_t, end=Py_ssize_t, token=Py_ssize_t)
cpdef list words_between(object batch, Py_ssize_t first, Py_ssize_t last, bint marked)
