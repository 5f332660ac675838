cimport cython

from morphfst.numbering cimport Numbering
from taggers.models.trigrams cimport Trigrams

cdef int GROUP_VALUES, STATE, GROUP_AGREEMENT, CLASS_AGREEMENT, VALUES_AFTER_CLASS, CLASS_AFTER_VALUES
cdef int BOTH_STATES, AFTER_WORD, BEFORE_WORD, PREVIOUS_STATE
cdef long long SCATTER, LOW_BITS

cdef class Factored(Trigrams):
    cdef dict groups, cases, words
    cdef readonly list fields
    cdef const unsigned char[::1] widths, are_sets
    cdef Numbering features
    cdef const float[::1] weights

    cpdef int word_class(self, str form) except -1
    cpdef float pair(self, long long previous, long long state) noexcept
    @cython.locals(index=Py_ssize_t)
    cpdef void list_features(
        self, int template, const long long[::1] previous, const long long[::1] states, long long[::1] features
    ) noexcept
    @cython.locals(pattern=cython.longlong, shift=int, mask=int)
    cdef long long _agreement(self, long long previous, long long state) noexcept

@cython.locals(
    left=cython.longlong, right=cython.longlong,
    group=cython.longlong, previous_group=cython.longlong, values=cython.longlong,
    previous_values=cython.longlong,
)
cdef long long _feature(int template, long long previous, long long state, long long agreement) noexcept
cdef int _digit(int left, int right, bint is_set) noexcept
