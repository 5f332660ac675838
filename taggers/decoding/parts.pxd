from taggers.decoding.trellis cimport Trellis

cdef class Part:
    cdef readonly dict contents

cdef class Transitions(Part):
    cpdef int word_class(self, str form) except -1
    cpdef float pair(self, long long previous, long long state) noexcept
    cpdef int history(self, long long previous, long long state) noexcept
    cpdef float triple(self, int history, long long state) noexcept

cdef class Scorer:
    cpdef void add_word(self, str form, list tags, list probabilities) except *
    cpdef void score(self, Trellis trellis, float weight) except *
