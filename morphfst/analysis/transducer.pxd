cimport cython

from morphfst.analysis.hits cimport Hits

cdef Py_ssize_t INPUT, SIGNATURE, OUTPUT, WEIGHT, FIRST, END, ARC_SIZE, MAX_STEPS
cdef int FIRST_MARK, FIRST_LABEL, MAX_DEPTH

@cython.final
cdef class Transducer:
    cdef const int[::1] arcs
    cdef const unsigned char[::1] keys
    cdef const double[::1] weights
    cdef int start_size, first_reading, reading_count

    @cython.locals(faults=bint)
    cdef _check(self)
    cpdef void look_up(self, Hits hits) noexcept
    cdef void _visit(self, Hits hits, Py_ssize_t arc, Py_ssize_t end, int position, int depth, int size,
                     long long reading, double weight, int stem_end) noexcept
    cdef inline void _follow(self, Hits hits, Py_ssize_t arc, int position, int depth, int size,
                             long long reading, double weight, int stem_end) noexcept
    @cython.locals(half=Py_ssize_t)
    cdef inline Py_ssize_t _find(self, Py_ssize_t arc, Py_ssize_t count, int key) noexcept
    cdef inline int _field(self, Py_ssize_t arc, Py_ssize_t field) noexcept
