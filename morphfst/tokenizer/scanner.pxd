cimport cython

from morphfst.tokenizer.boundaries cimport Boundaries
from morphfst.tokenizer.characters cimport Characters, breaks_sentence, line_ends
from morphfst.tokenizer.endings cimport Endings
from morphfst.tokenizer.layout cimport Layout
from morphfst.tokenizer.scan cimport Scan
from morphfst.tokenizer.signs cimport Signs

cdef object _WORD, _PROBABLY_WORD

@cython.final
cdef class Scanner:
    cdef object vocabulary
    cdef Characters characters
    cdef Boundaries boundaries
    cdef Layout layout
    cdef Signs signs
    cdef bint keeps_stops
    cdef str in_numbers, in_words, attached, apostrophes, hyphens, joints, respelled, endings_after
    cdef Py_ssize_t longest_word, sure_length
    cdef set abbreviations
    cdef Endings endings

    @cython.locals(scan=Scan, most_tokens=Py_ssize_t, most_characters=Py_ssize_t, is_long=bint)
    cpdef Scan scan(self, str text, Py_ssize_t start, bint lines, bint final)
    @cython.locals(token=Py_ssize_t)
    cpdef dict contractions(self, Scan scan)
    @cython.locals(first=Py_ssize_t, last=Py_ssize_t, token=Py_ssize_t, is_capitalised=bint)
    cpdef dict syntactic_words(self, Scan scan)
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, sentence=Py_ssize_t, token=Py_ssize_t, reach=Py_ssize_t)
    cpdef list paragraphs(self, Scan scan)
    cdef bint _ends_at_line_break(self, Scan scan, Py_ssize_t end, Py_ssize_t following) except -1
    @cython.locals(sentence_start=Py_ssize_t)
    cdef Py_ssize_t _add_token(self, Scan scan, Py_ssize_t start) except -1
    @cython.locals(at=Py_ssize_t)
    cdef Py_ssize_t _add_word(self, Scan scan, Py_ssize_t start) except -1
    @cython.locals(sign=Py_UCS4)
    cdef Py_ssize_t _linked_end(self, str text, Py_ssize_t end) except -1
    cdef Py_ssize_t _ending_end(self, str text, Py_ssize_t at) noexcept
    cdef Py_ssize_t _tail_start(self, str text, Py_ssize_t end) noexcept
    @cython.locals(first=Py_ssize_t, last=Py_ssize_t)
    cdef Py_ssize_t _add_broken(self, Scan scan, Py_ssize_t start, Py_ssize_t end) except -1
    cdef Py_ssize_t _add_compound(self, Scan scan, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(word_start=Py_ssize_t)
    cdef Py_ssize_t _add_mark(self, Scan scan, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(start=Py_ssize_t, previous=Py_ssize_t, is_long=bint, word=str)
    cdef object _role_before(self, Scan scan, Py_ssize_t stop)
    @cython.locals(token=Py_ssize_t)
    cdef bint _ends_final_abbreviation(self, Scan scan, Py_ssize_t stop) except -1
