cimport cython

@cython.final
cdef class WordTrie:
    cdef const int[::1] letters, depths, ends, numbers
    cdef const double[::1] costs
    cdef Py_ssize_t width, height

    @cython.locals(rows="double[::1]", node=Py_ssize_t, row=Py_ssize_t, size=Py_ssize_t, place=Py_ssize_t)
    cpdef list near(self, const int[::1] word, double limit)
    @cython.locals(above=Py_ssize_t, place=Py_ssize_t, least=double, cell=double, deletion=double)
    cdef double _fill(self, double[::1] rows, Py_ssize_t row, const int[::1] word, Py_ssize_t letter_costs) noexcept
