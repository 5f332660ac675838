cimport cython
from libc cimport math

from morphfst.context.cohorts cimport Cohorts
from morphfst.text.letter_set cimport LetterSet
from morphfst.text.output cimport Bytes, Output
from morphfst.numbering cimport Numbering
from taggers.decoding.parts cimport Scorer, Transitions
from taggers.decoding.proposer cimport Proposer
from taggers.decoding.spellings cimport Spellings
from taggers.decoding.texts cimport text_key
from taggers.decoding.trellis cimport Trellis
from taggers.decoding.lemmas cimport Lemmas

cdef int INSIDE_SENTENCE, CASELESS, LISTED, GUESSED
cdef long long SETTING_STEP
cdef float MARKED, UNASKED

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
    cdef Cohorts cohorts
    cdef readonly States state_table
    cdef int any_count
    cdef long long touched
    cdef readonly int[::1] starts, counts, word_classes, tags
    cdef readonly signed char[::1] knowledge, continues, capitals, caseless
    cdef float[::1] marks
    cdef LetterSet marked_letters
    cdef long long[::1] states
    cdef readonly float[::1] scores
    cdef Numbering hashes
    cdef readonly int size
    cdef Spellings spellings
    cdef int[::1] forms, lemmas
    cdef list all_tags
    cdef Lemmas lemmatizer

    cpdef bint is_full(self) except -1
    cdef int find(self, long long key, int setting) noexcept
    @cython.locals(key=cython.longlong, whole=str)
    cdef int find_within(self, tuple token, int place, int setting) except -1
    @cython.locals(word=int, first=int)
    cdef int add(self, str written, int setting, long long key, list analyses) except -1
    cpdef bint is_guessed(self, int word) except -1
    cdef bint is_unknown(self, int word) noexcept
    cdef bint has_marks(self, int word) noexcept
    cdef double unmarked_odds(self, int word) except -1
    cdef str likeliest_upos(self, int word)
    @cython.locals(lemma=str)
    cdef int add_cohort(self, Cohorts cohorts, int word, str form) except -1
    cpdef long long state(self, int word, int tag) except *
    @cython.locals(earlier=int)
    cdef int proposed_lemma(self, int first, int place) except -1
    cdef void reserve(self, int words, int readings) except *
    @cython.locals(count=int)
    cpdef int add_token(self, Trellis trellis, int word) except -1
    @cython.locals(touched=cython.longlong, place=int, letters=Bytes)
    cdef void fetch(self, const int[::1] words, int start, int end) noexcept
    cpdef str form(self, int word)
    @cython.locals(reading=int)
    cpdef int reading(self, int word, int tag) noexcept
    cpdef str lemma(self, int word, int reading, int tag)
    cpdef int write_lemma(self, int word, int reading, int tag, Output output) except -1
    @cython.locals(number=int)
    cdef int settled(self, int word, int reading) except -1
    cdef str settle(self, int word, int tag, str proposed)
