cimport cython

from morphfst.analysis.hits cimport Hits
from morphfst.analysis.weights cimport Key

ctypedef Py_ssize_t Index

cdef Index MAX_STEPS, MAX_DEPTH, MAX_CODE, EVERYTHING, BOUNDARY, MORPHEME_BITS
cdef Key MULTIPLIER, KEY_BITS
cdef Index EPSILON, FINAL, FIRST_LETTER, EDIT, LABEL, TARGET, SIGNATURE, CUT, ENDING, START, END
cdef Index EPSILON_COLUMNS, FINAL_COLUMNS, EDIT_COLUMNS

@cython.locals(length_bit=int, letter_bit=int)
cpdef int signature(unsigned int next_code, int left) noexcept
cpdef Key path_key(Key key, Key morpheme) noexcept

@cython.final
cdef class Transducer:
    cdef const unsigned int[::1] slots
    cdef const int[::1] symbols, epsilon_arcs, final_arcs, edits, texts, marks, mark_bounds
    cdef const unsigned char[::1] casings
    cdef const double[::1] epsilon_weights, final_weights
    cdef Index start, first_reading, reading_count, last_code, symbol_count, symbol_bits, symbol_mask

    cpdef void look_up(self, Hits hits) noexcept
    cdef inline Index after_letter(self, Index state, Index code) noexcept
    cdef inline Index first_epsilon_arc(self, Index state, int need) noexcept
    cdef inline bint is_final(self, Index state) noexcept
    cdef inline bint is_epsilon_arc(self, Index arc) noexcept
    cdef inline bint admits(self, Index arc, int need) noexcept
    cdef inline Index target(self, Index arc) noexcept
    cdef void _walk(self, Hits hits, Index state, Index position, Index depth, Index edits, long long reading,
                    double weight) noexcept
    cdef inline void _branch(self, Hits hits, Index arc, Index position, Index depth, Index edits,
                             long long reading, double weight) noexcept
    @cython.locals(edit=int, lemma_edit=int, lemma=int)
    cdef void _accept(self, Hits hits, Index arc, Index edits, long long reading, double weight) noexcept
    cdef inline bint _is_wanted(self, Hits hits, long long reading) noexcept
    @cython.locals(size=Index, stem_end=int, letter=Index)
    cdef int _write_output(self, Hits hits, Index edits) noexcept
    @cython.locals(row=Index, place=Index, key=Key)
    cdef inline bint _write_marks(self, Hits hits, Index edits, int lemma) noexcept
    @cython.locals(slot=Index)
    cdef inline Index _value(self, Index state, Index symbol) noexcept
    cdef inline int _epsilon(self, Index arc, Index column) noexcept
    cdef inline int _final(self, Index arc, Index column) noexcept
    cdef inline int _edit(self, Index edit, Index column) noexcept
    @cython.locals(is_sound=bint, symbol=Index, value=Index, limit=Index, state_limit=Index, epsilon_limit=Index,
                   final_limit=Index)
    cdef bint _has_sound_slots(self) noexcept
    @cython.locals(is_sound=bint, edit=Index)
    cdef bint _has_sound_arcs(self) except -1
    @cython.locals(is_sound=bint, row=Index, edit_count=Index)
    cdef bint _has_sound_rows(self, const int[::1] rows, Index columns, Index count) noexcept

cdef Index _note_edit(Hits hits, Index edits, int edit, Index position) noexcept
