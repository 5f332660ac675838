cimport cython

from morphfst.analysis.hits cimport Hits

cdef Py_ssize_t INPUT, OUTPUT, TARGET, WEIGHT
cdef int FIRST_LABEL, ACCEPT, MAX_STEPS, MAX_DEPTH

@cython.final
cdef class Transducer:
    cdef const int[::1] first, arcs
    cdef const double[::1] weights
    cdef int first_reading, reading_count

    @cython.locals(faults=int)
    cdef _check(self)
    cpdef void look_up(self, Hits hits) noexcept
    @cython.locals(arc=Py_ssize_t, end=Py_ssize_t)
    cdef void _visit(self, Hits hits, int state, int position, int depth, int size, long long reading,
                     double weight, int stem_end) noexcept
    cdef inline void _follow(self, Hits hits, Py_ssize_t arc, int position, int depth, int size,
                             long long reading, double weight, int stem_end) noexcept
    cdef inline Py_ssize_t _find(self, Py_ssize_t low, Py_ssize_t high, int letter) noexcept
