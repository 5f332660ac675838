cimport cython
from libc cimport math

from morphfst.text.output cimport Output
from morphfst.numbering cimport Numbering
from taggers.decoding.parts cimport Scorer, Transitions
from taggers.decoding.proposer cimport Proposer
from taggers.decoding.spellings cimport Spellings
from taggers.decoding.texts cimport text_key
from taggers.decoding.trellis cimport Trellis
from taggers.decoding.lemmas cimport Lemmas

@cython.final
cdef class States:
    cdef Transitions transitions
    cdef list tags
    cdef Numbering known
    cdef long long[::1] states

    cpdef long long find(self, long long tag, int word_class) except *

@cython.final
cdef class Vocabulary:
    cdef Proposer proposer
    cdef Transitions transitions
    cdef Scorer scorer
    cdef readonly States state_table
    cdef int any_count
    cdef readonly int[::1] starts, word_classes, tags
    cdef readonly signed char[::1] guessed, continues
    cdef long long[::1] states
    cdef readonly float[::1] scores
    cdef Numbering hashes
    cdef readonly int size
    cdef Spellings spellings
    cdef int[::1] forms, lemmas
    cdef list all_tags
    cdef Lemmas lemmatizer

    cpdef bint is_full(self) except -1
    @cython.locals(key=cython.longlong)
    cpdef int find(self, str text, Py_ssize_t start, Py_ssize_t end, bint inside_sentence) except -1
    @cython.locals(word=int, first=int)
    cdef int add(self, str form, bint inside_sentence, long long key) except -1
    @cython.locals(earlier=int)
    cdef int proposed_lemma(self, int first, int place) except -1
    cdef void reserve(self, int words, int candidates) except *
    @cython.locals(count=int)
    cpdef int add_token(self, Trellis trellis, int word) except -1
    cpdef str form(self, int word)
    cpdef str lemma(self, int word, int tag)
    cpdef int write_lemma(self, int word, int tag, Output output) except -1
    @cython.locals(candidate=int)
    cdef int candidate(self, int word, int tag) noexcept
    @cython.locals(number=int)
    cdef int settled(self, int word, int candidate) except -1
    cdef str settle(self, int word, int tag, str proposed)
