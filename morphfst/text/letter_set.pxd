cimport cython

@cython.final
cdef class LetterSet:
    cdef readonly bint is_empty
    cdef unsigned char[::1] members

    @cython.locals(count=int, letter=Py_UCS4)
    cpdef int count_in(self, str text) except -1
    cpdef bint spells(self, str text) except -1
