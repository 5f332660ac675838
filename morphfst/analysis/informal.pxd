cimport cython

cdef int SORTS

@cython.final
cdef class Informal:
    cdef list pairs
    cdef int edge
    cdef unsigned char[::1] may_begin

    @cython.locals(edged=str, written=str, read_as=str, start=Py_ssize_t)
    cpdef list standard_spellings(self, str word)
    @cython.locals(found=int, before=int)
    cdef bint _may_have_piece(self, str word) except -1

cdef int _place(int first, int second) noexcept
