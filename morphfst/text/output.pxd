cimport cython

# A local pointer to a bytearray's data lets the C compiler copy many bytes at a time.
ctypedef unsigned char* Bytes
ctypedef const unsigned char* ConstBytes

# Methods with no result are declared `int`, since -1 signals an error more cheaply than `except *`.
@cython.final
cdef class Output:
    cdef bytearray buffer
    cdef Py_ssize_t capacity
    cdef readonly Py_ssize_t size

    cpdef bytes take(self)
    cpdef flush(self, file)
    cpdef str take_text(self)
    cdef inline int reserve(self, Py_ssize_t count) except -1
    cdef int _grow(self, Py_ssize_t count) except -1
    @cython.locals(source=ConstBytes, target=Bytes)
    cpdef int add_bytes(self, bytes data) except -1
    @cython.locals(target=Bytes)
    cpdef int add_text(self, str text, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(target=Bytes)
    cpdef int add_codes(self, const int[::1] codes, Py_ssize_t start, Py_ssize_t end) except -1
    cpdef int add_character(self, int code) except -1
    cpdef int add_number(self, long long number) except -1
    cpdef int add_probability(self, double probability) except -1
    @cython.locals(source=ConstBytes, target=Bytes)
    cpdef int add_from(self, Output other, Py_ssize_t start, Py_ssize_t end) except -1
    cpdef str text(self, Py_ssize_t start, Py_ssize_t end)

@cython.locals(digits=cython.uint, high=cython.uint, low=cython.uint, exponent=int)
cpdef Py_ssize_t write_probability(double probability, Bytes target, Py_ssize_t at) noexcept
cdef Py_ssize_t _write_number(unsigned long long number, Bytes target, Py_ssize_t at) noexcept
@cython.locals(is_double=int)
cdef Py_ssize_t _encode(int code, Bytes target, Py_ssize_t at) noexcept
