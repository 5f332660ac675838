cimport cython

cdef long long SCATTER

@cython.final
cdef class Numbering:
    cdef readonly int size
    cdef int mask, shift
    cdef long long[::1] keys
    cdef int[::1] slots

    cpdef int find(self, long long key) noexcept
    cpdef int add(self, long long key) except -1
    @cython.locals(slot=int)
    cpdef int number(self, long long key) except -1
    @cython.locals(number=int)
    cpdef void clear(self) noexcept
    cdef void add_all(self, const long long[::1] keys) except *
    @cython.locals(slot=int)
    cdef int slot(self, long long key) noexcept
    cpdef void make_room(self, int count) except *
