cimport cython

from morphfst.analysis.hits cimport Hits

cdef Py_ssize_t MAX_STEPS, MAX_DEPTH, MAX_CODE

ctypedef Py_ssize_t Index

cpdef int signature(int next_code, int left) noexcept

@cython.final
cdef class Transducer:
    cdef const unsigned int[::1] cells
    cdef const int[::1] symbols, exits, ends, edits, texts
    cdef const double[::1] exit_weights, end_weights
    cdef Index start, first_reading, reading_count, last_code, width, shift, mask

    cpdef void look_up(self, Hits hits) noexcept
    @cython.locals(top=Index, first=Index, cell=Index, heading=Index)
    cdef void _walk(self, Hits hits, Index state, Index position, Index depth, Index edits, long long reading,
                    double weight) noexcept
    @cython.locals(cell=Index)
    cdef inline Index _heading(self, Index state, Index symbol) noexcept
    @cython.locals(edit=int)
    cdef inline void _leave(self, Hits hits, Index row, Index position, Index depth, Index edits, long long reading,
                            double weight) noexcept
    @cython.locals(edit=int, hit=Index)
    cdef void _accept(self, Hits hits, Index row, Index edits, long long reading, double weight) noexcept
    @cython.locals(size=Index, row=Index, stem_end=int, letter=Index)
    cdef int _write_output(self, Hits hits, Index edits) noexcept
    @cython.locals(is_sound=bint, symbol=Index, value=Index, limit=Index, state_limit=Index, exit_limit=Index,
                   end_limit=Index)
    cdef bint _has_sound_steps(self) noexcept
    @cython.locals(is_sound=bint, row=Index)
    cdef bint _has_sound_exits(self) except -1
    @cython.locals(is_sound=bint, row=Index)
    cdef bint _has_sound_rows(self, const int[::1] rows, Index columns, Index count) noexcept
