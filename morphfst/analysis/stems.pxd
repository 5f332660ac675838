cimport cython

from morphfst.analysis.weights cimport Key, WeightTable, mix

@cython.final
cdef class StemModel:
    cdef WeightTable tails
    cdef const int[::1] letter_numbers
    cdef const float[::1] trigrams
    cdef int width

    @cython.locals(context=int, code=int, number=int, index=Py_ssize_t, step=double, is_known=bint)
    cpdef double probability(self, Key class_key, const int[::1] letters, Py_ssize_t start, Py_ssize_t end) noexcept
