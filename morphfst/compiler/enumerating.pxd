cimport cython
from libc cimport math

from morphfst.analysis.cascade cimport Cascade
from morphfst.analysis.hits cimport Hits
from morphfst.analysis.readings cimport Readings
from morphfst.analysis.transducer cimport Transducer
from morphfst.analysis.weights cimport Key, mix
from morphfst.numbering cimport Numbering

ctypedef Py_ssize_t Index

cdef int MAX_WORD_LENGTH, LOWER, CAPITAL, UPPER, ACQUIRED, FIRST_TAG, FINAL, TAGS
cdef int MODE, INPUT, OUTPUT, TARGET, COST, COLUMNS, PLACES
cdef Key KEY_BITS
cdef double CAPITAL_ANYWHERE

@cython.final
cdef class WordFolder:
    cdef Cascade cascade
    cdef Readings readings
    cdef Hits hits
    cdef Numbering states
    cdef const int[::1] letters, capitals, classes
    cdef int[::1] word, arcs, waiting, places
    cdef Index count, top, place_count, units
    cdef bint with_lexicon, only_acronyms

    cdef inline Transducer _transducer(self, int number)
    cdef void _arrive(self, int number, Index state) except *
    @cython.locals(has_letter=Key, is_word=bint, place=Index, letter=size_t)
    cdef void _visit(self, int depth, Index first_place) except *
    @cython.locals(bits=Key, bit=Key, letter=size_t)
    cdef inline Key _letters_after(self, Transducer transducer, Index state) noexcept
    @cython.locals(best_common=double, best_name=double, is_acquired=bint)
    cdef void _add_word(self, int length) except *
    @cython.locals(is_acquired=bint, is_alike=bint, start=int, length=int, state=int, cost=int, place=Index, least=int, tag=int)
    cdef void _add_lemma(self, Index first) except *
    @cython.locals(best=int, longest=int, length=int, start=int)
    cdef (int, int) _copy(self, Index letter, Index end, int casing) noexcept
    cdef inline int _copied(self, Index position, bint is_capital) noexcept
    @cython.locals(first=Index, kept=Index, after=Index, arc=Index, state=int, cost=int, casing=int, start=int, end=int, last=int)
    cdef void _close(self, Index bottom, int depth) except *
    @cython.locals(key=Key, arc=Index, cell=Index)
    cdef (int, int) _state(self, Index first, Index end) except *
    cdef inline int _cost(self, double weight) noexcept
    cdef inline void _add_arc(self, int mode, int reads, int writes, int target, int cost) except *
    @cython.locals(row=Index)
    cdef inline void _set(self, Index arc, int mode, int reads, int writes, int target, int cost) noexcept
    @cython.locals(here=Index, there=Index, column=Index)
    cdef inline void _swap(self, Index arc, Index other) noexcept
    cdef inline int _waiting(self, Index arc, Index column) noexcept

cdef int _mode(int casing, int start, int end) noexcept
