cimport cython

cdef unsigned long long SCRAMBLE

@cython.final
cdef class KeyIndex:
    cdef const long long[::1] keys
    cdef int[::1] places
    cdef Py_ssize_t mask

    cpdef int find(self, long long key) noexcept
    cdef Py_ssize_t _place(self, long long key) noexcept
    cdef Py_ssize_t _home(self, unsigned long long key) noexcept
