cimport cython

cdef int SORTS, PAIR_BITS

@cython.final
cdef class Informal:
    cdef list pairs
    cdef int edge
    cdef int[::1] beginning

    @cython.locals(edged=str, written=str, read_as=str, start=Py_ssize_t, number=int)
    cpdef list standard_spellings(self, str word)
    @cython.locals(possible=int, before=int)
    cdef int _possible_pairs(self, str word) except -1

cdef int _place(int first, int second) noexcept
cdef int _bit(int number) noexcept
