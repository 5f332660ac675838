cimport cython

from morphfst.numbering cimport Numbering

cdef long long SCATTER, ALL_BITS

@cython.locals(key=cython.longlong)
cpdef long long text_key(str text, Py_ssize_t start, Py_ssize_t end) noexcept

@cython.final
cdef class Texts:
    cdef str whole
    cdef const int[::1] bounds
    cdef readonly int count
    cdef Numbering numbers

    cpdef int find(self, str text) noexcept
    cpdef str text(self, int number)
