cimport cython

@cython.final
cdef class Exchange:
    cdef const int[::1] first, previous, counts
    cdef const double[::1] x_log_x
    cdef int[::1] clusters, pairs, sizes
    cdef double[::1] gains
    cdef Py_ssize_t width

    @cython.locals(moved=int)
    cpdef int sweep(self)
    @cython.locals(total=int, at=Py_ssize_t)
    cdef int _count(self, Py_ssize_t word, int sign) noexcept
    @cython.locals(at=Py_ssize_t, row=Py_ssize_t, best=int)
    cdef int _best_cluster(self, Py_ssize_t word, int frequency) noexcept
