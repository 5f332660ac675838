cimport cython

ctypedef unsigned long long Key

cdef Key KEY_BITS, HALF_BITS, MULTIPLIER

cpdef Key mix(Key key, Key value) noexcept

cpdef Key text_key(str text)

@cython.locals(key=Key)
cpdef Key letters_key(const int[::1] letters, Py_ssize_t start, Py_ssize_t end) noexcept

@cython.final
cdef class WeightTable:
    cdef const unsigned int[::1] checks
    cdef const float[::1] weights
    cdef Key spread

    cpdef double get(self, Key key) noexcept
    @cython.locals(check=Key, slot=Py_ssize_t)
    cdef Py_ssize_t _slot(self, Key key) noexcept

@cython.locals(table=WeightTable, key=Key)
cpdef bytearray build_table(weights)
