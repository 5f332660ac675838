cimport cython

from taggers.decoding.texts cimport text_key
from taggers.decoding.vocabulary cimport Vocabulary

cdef int INSIDE_SENTENCE, CASELESS, UNMARKED, NO_CASE, SMALL, CAPITALIZED, LONE_CAPITAL, CAPITALS, MINOR_LENGTH

@cython.final
cdef class Passage:
    cdef Vocabulary vocabulary
    cdef bint has_syntactic_words, is_even, is_new
    cdef readonly int size, count
    cdef readonly int[::1] sentences, words, joined
    cdef list texts
    cdef int[::1] starts, ends, casings, settings
    cdef long long[::1] keys
    cdef dict long_forms
    cdef int longest

    cpdef int clear(self) except -1
    cpdef int add(self, str text, Py_ssize_t start, Py_ssize_t end, bint joined) except -1
    cpdef int end_sentence(self) except -1
    @cython.locals(place=int, each=int)
    cpdef list forms(self)
    @cython.locals(setting=int, says_something=bint)
    cdef int look_up(self, int first) except -1
    cdef int find(self, int place, int setting) except -1
    @cython.locals(text=str)
    cdef str written(self, int place)
    cdef bint is_joined(self, int first, int place) noexcept
    @cython.locals(start=int, end=int, each=int)
    cdef int find_within(self, int first, int place, int setting) except -1
    @cython.locals(small=int, shouted=int, capitalized=int)
    cdef int judge_case(self, int first) except -1
    @cython.locals(points=int, inside=bint)
    cdef bint is_title(self, int first, int small) except -1
    @cython.locals(start=int, end=int)
    cdef int judge_capitals(self, int first) except -1
    cdef bint ends_run(self, int place) noexcept
    @cython.locals(length=int)
    cdef bint is_shouted(self, int start, int end) except -1
    cdef str likeliest_upos(self, int place, int setting)
    cdef bint is_major(self, int place) except -1
    cdef void mark_caseless(self, int start, int end) noexcept
    @cython.locals(has_marks=bint, is_changed=bint, is_small=bint, odds=double)
    cdef bint judge_marks(self, int first) except -1

@cython.locals(capitals=int, letter=Py_UCS4, index=Py_ssize_t)
cdef int _casing(str text, Py_ssize_t start, Py_ssize_t end) except -1
