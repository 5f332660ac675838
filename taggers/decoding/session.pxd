cimport cython
from libc cimport math

from morphfst.context.matcher cimport Matcher
from morphfst.text.output cimport Output
from taggers.decoding.decoder cimport Decoder
from taggers.decoding.parts cimport Scorer, Transitions
from taggers.decoding.passage cimport Passage
from taggers.decoding.trellis cimport Trellis
from taggers.decoding.vocabulary cimport Vocabulary

cdef double TIE

@cython.final
cdef class Session:
    cdef readonly object tagset, rules
    cdef readonly list tags
    cdef readonly Vocabulary vocabulary
    cdef readonly Passage passage
    cdef readonly Matcher matcher
    cdef readonly Trellis trellis
    cdef Scorer scorer
    cdef Decoder decoder
    cdef double context_weight, temperature, coverage
    cdef int first
    cdef object cores
    cdef object election
    cdef readonly object encoder

    cpdef int decode(self, int sentence, bint weigh) except -1
    cpdef int lay_out(self, int sentence) except -1
    @cython.locals(candidate=int, reading=int)
    cdef int add_gains(self, Matcher matcher, int token) except -1
    cpdef int search(self, bint weigh) except -1
    cpdef int tag(self, int token) noexcept
    cpdef bint is_guessed(self, int token) except -1
    cpdef str lemma(self, int token, int candidate)
    cpdef int write_lemma(self, int token, Output output) except -1
    @cython.locals(total=double)
    cpdef double probability(self, int token, int candidate) noexcept
    @cython.locals(agreeing=double, total=double)
    cpdef double confidence(self, int token) except? -1
    cdef bint same_core(self, int candidate, int other) except -1
    cdef double flattened(self, int candidate) noexcept
