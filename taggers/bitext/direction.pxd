cimport cython

cdef Py_ssize_t REACH
cdef float UNLINKED

@cython.final
cdef class Direction:
    cdef readonly float[:, ::1] emission, posterior
    cdef readonly float[::1] alone, unlinked
    cdef public double tension, distance_sum, link_sum
    cdef public float[::1] jumps
    cdef public double[::1] jump_counts
    cdef float[:, ::1] places
    cdef float[::1] scales, padded, spread, future, rising, falling

    @cython.locals(i=Py_ssize_t, j=Py_ssize_t, step=double, rise=float, fall=float, prior=float, weight=float)
    @cython.locals(prior_sum=float, linked=float, alone=float, scale=float)
    cpdef void diagonal(self, Py_ssize_t words, Py_ssize_t given) noexcept
    @cython.locals(i=Py_ssize_t, j=Py_ssize_t)
    cpdef void count_distances(self, Py_ssize_t words, Py_ssize_t given) noexcept
    @cython.locals(i=Py_ssize_t, j=Py_ssize_t, scale=float, linked=float, ahead=float, stay=float)
    cpdef void markov(self, Py_ssize_t words, Py_ssize_t given, bint counting) noexcept
    @cython.locals(i=Py_ssize_t, j=Py_ssize_t, move=float, stay=float, total=float, scale=float)
    cdef void _forward(self, Py_ssize_t words, Py_ssize_t given) noexcept
    @cython.locals(i=Py_ssize_t, middle=Py_ssize_t, at=Py_ssize_t, anywhere=float)
    cdef void _jump(self, Py_ssize_t given, Py_ssize_t way, float total) noexcept
    @cython.locals(i=Py_ssize_t, jump=Py_ssize_t, total=float)
    cdef void _count_jumps(self, Py_ssize_t j, Py_ssize_t given, float ahead) noexcept
