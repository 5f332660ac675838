cimport cython

ctypedef Py_ssize_t Index

cdef Index CUT, LONGEST_OUTPUT, MAX_OUTPUTS, MAX_STEPS

@cython.final
cdef class Walker:
    cdef const long long[::1] bounds, inputs, outputs, targets
    cdef const double[::1] weights
    cdef bytearray buffer
    cdef int[::1] written
    cdef str text
    cdef dict found
    cdef Index steps

    cpdef dict walk(self, Index start, str text, bint reads_at_once)
    @cython.locals(arc=Index, end=Index)
    cdef void _leave(self, Index state, Index position, Index size, double weight) except *
    @cython.locals(code=Index, arc=Index, end=Index, beyond=Index, middle=Index)
    cdef void _read(self, Index state, Index position, Index size, double weight) except *
    cdef void _follow(self, Index arc, Index position, Index size, double weight) except *
