cimport cython
from libc cimport math

from morphfst.text.output cimport Output
from taggers.decoding.decoder cimport Decoder
from taggers.decoding.parts cimport Scorer, Transitions
from taggers.decoding.trellis cimport Trellis
from taggers.decoding.vocabulary cimport Vocabulary

@cython.final
cdef class Session:
    cdef readonly object tagset
    cdef readonly list tags
    cdef readonly Vocabulary vocabulary
    cdef readonly Trellis trellis
    cdef Scorer scorer
    cdef Decoder decoder
    cdef double context_weight, temperature, coverage
    cdef bint inside_sentence
    cdef int longest
    cdef object cores
    cdef object election
    cdef dict long_forms

    cpdef void begin(self) except *
    cpdef int find(self, str text, Py_ssize_t start, Py_ssize_t end) except -1
    cpdef int add(self, str text, Py_ssize_t start, Py_ssize_t end) except -1
    cpdef void decode(self, bint weigh) except *
    cpdef int tag(self, int token) noexcept
    cpdef bint is_guessed(self, int token) noexcept
    cpdef str lemma(self, int token, int tag)
    cpdef int write_lemma(self, int token, int tag, Output output) except -1
    @cython.locals(total=double)
    cpdef double probability(self, int token, int candidate) noexcept
    @cython.locals(agreeing=double, total=double)
    cpdef double confidence(self, int token) except? -1
    cdef bint same_core(self, int candidate, int other) except -1
    cdef double flattened(self, int candidate) noexcept
