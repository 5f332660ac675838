from morphfst.numbering cimport Numbering
from taggers.decoding.parts cimport Transitions

cdef class Trigrams(Transitions):
    cdef readonly object classes
    cdef long long size
    cdef Numbering bigrams, trigrams
    cdef const float[::1] unigram_scores, unigram_backoffs, bigram_scores, bigram_backoffs, trigram_gains
    cdef float[::1] table

    cdef int tabulate(self) except -1
    cpdef int word_class(self, str form) except -1
    cpdef float pair(self, long long previous, long long state) noexcept
    cpdef int history(self, long long previous, long long state) noexcept
    cpdef float triple(self, int history, long long state) noexcept
