cimport cython

from morphfst.text.output cimport Output

@cython.final
cdef class Spellings:
    cdef Output letters
    cdef long long[::1] starts
    cdef int size

    cpdef int add(self, str text) except -1
    cpdef str text(self, int number)
    cpdef int write(self, int number, Output output) except -1
