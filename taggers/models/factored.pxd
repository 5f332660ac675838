cimport cython

from morphfst.numbering cimport Numbering
from taggers.models.trigrams cimport Trigrams

cdef int GROUP_VALUES, STATE, GROUP_AGREEMENT, CLASS_AGREEMENT, VALUES_AFTER_CLASS, CLASS_AFTER_VALUES
cdef int BOTH_STATES, AFTER_WORD, BEFORE_WORD, PREVIOUS_STATE
cdef long long SCATTER, LOW_BITS

cdef class Factored(Trigrams):
    cdef dict groups, cases, words, bits
    cdef Numbering features
    cdef const float[::1] weights

    cpdef int word_class(self, str form) except -1
    cpdef float pair(self, long long previous, long long state) noexcept

cpdef void list_features(
    int template, const long long[::1] previous, const long long[::1] states, long long[::1] features
) noexcept
@cython.locals(
    left=cython.longlong, right=cython.longlong,
    group=cython.longlong, previous_group=cython.longlong, values=cython.longlong,
    previous_values=cython.longlong,
)
cdef long long _feature(int template, long long previous, long long state) noexcept
@cython.locals(left=int, right=int, pattern=int, shift=int)
cdef int _agreement(long long previous, long long state) noexcept
