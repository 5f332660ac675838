cimport cython

from morphfst.context.cohorts cimport Cohorts
from morphfst.context.kinds cimport Bits
from morphfst.context.rules cimport Step

cdef int LEFT, RIGHT

@cython.final
cdef class Side:
    cdef int most_skipped
    cdef Bits ends, optional, repeated, outside

    @cython.locals(bit=object, step=Step)
    cpdef add(self, object first_bit, Step first)
    cpdef start(self, Bits edge)
    cdef inline Bits advance(self, Bits state, Bits passed) noexcept

@cython.final
cdef class Screen:
    cdef Cohorts cohorts
    cdef Py_ssize_t width, row
    cdef list lefts, rights
    cdef Bits[::1] roles

    cdef int run(self, const int[::1] words, int size) except -1
    cdef void sweep(self, Side left, Side right, Py_ssize_t part, Py_ssize_t size) noexcept
    cdef bint allows(self, int token, int bit) noexcept

cdef void _copy(Bits[::1] target, Py_ssize_t at, const Bits[::1] source, Py_ssize_t start, Py_ssize_t count) noexcept
