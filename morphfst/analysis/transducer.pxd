cimport cython

from morphfst.analysis.hits cimport Hits

cdef Py_ssize_t MAX_STEPS, MAX_DEPTH, MAX_CODE

@cython.final
cdef class Transducer:
    cdef const unsigned int[::1] cells
    cdef const int[::1] symbols, runs, exits, edits, texts
    cdef const double[::1] weights
    cdef Py_ssize_t start, first_reading, reading_count, last_code, shift, mask

    cpdef void look_up(self, Hits hits) noexcept
    @cython.locals(top=Py_ssize_t, first=Py_ssize_t, cell=Py_ssize_t, run=Py_ssize_t)
    cdef void _walk(self, Hits hits, Py_ssize_t state, Py_ssize_t position, Py_ssize_t depth, Py_ssize_t edits,
                    long long reading, double weight) noexcept
    @cython.locals(row=Py_ssize_t, first=Py_ssize_t, end=Py_ssize_t, all_edits=Py_ssize_t)
    cdef inline void _leave(self, Hits hits, Py_ssize_t run, Py_ssize_t position, Py_ssize_t depth, Py_ssize_t edits,
                            long long reading, double weight) noexcept
    @cython.locals(size=Py_ssize_t, row=Py_ssize_t, stem_end=int, letter=Py_ssize_t)
    cdef void _write_output(self, Hits hits, Py_ssize_t edits) noexcept
    @cython.locals(is_sound=bint, symbol=Py_ssize_t, value=Py_ssize_t, state_limit=Py_ssize_t, run_count=Py_ssize_t)
    cdef _check_steps(self, Py_ssize_t width)
    @cython.locals(is_sound=bint, row=Py_ssize_t, exit_count=Py_ssize_t, edit_count=Py_ssize_t)
    cdef _check_exits(self, Py_ssize_t state_limit)
