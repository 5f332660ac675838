cimport cython

cdef unsigned long long MULTIPLIER, STATE_MASK

@cython.final
cdef class Embedding:
    cdef float[::1] vectors, squares
    cdef Py_ssize_t width

    @cython.locals(at=Py_ssize_t, square=float, step=float, entry=Py_ssize_t)
    cpdef void adagrad(self, const int[::1] first, const int[::1] rows, const float[::1] gradients, float rate) except *
    @cython.locals(at=Py_ssize_t, start=Py_ssize_t, entry=Py_ssize_t)
    cpdef void projected(
        self, const int[::1] first, const int[::1] rows, const float[::1] gradients, float rate
    ) except *

@cython.final
cdef class RankSampler:
    cdef Py_ssize_t tag_count
    cdef float margin
    cdef const float[::1] rank_weights
    cdef unsigned long long state

    @cython.locals(row=Py_ssize_t, wrong_count=int, wrong=int, trials=int, at=int, needed=float)
    cpdef void gradient(
        self, const float[::1] scores, const int[::1] first, const int[::1] permitted, float[::1] result
    ) except *
    cdef int _below(self, unsigned long long limit) noexcept

cdef void _add(
    float[::1] target, Py_ssize_t at, const float[::1] source, Py_ssize_t start, Py_ssize_t count, float scale
) noexcept
@cython.locals(found=int)
cdef int _count_above(const float[::1] values, Py_ssize_t start, Py_ssize_t count, float limit) noexcept
@cython.locals(total=float)
cdef float _square(const float[::1] values, Py_ssize_t start, Py_ssize_t count) noexcept
