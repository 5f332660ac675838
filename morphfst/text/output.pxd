cimport cython

# A local pointer to a bytearray's data lets the C compiler copy many bytes at a time.
ctypedef unsigned char* Bytes
ctypedef const unsigned char* ConstBytes

@cython.final
cdef class Output:
    cdef bytearray buffer
    cdef readonly Py_ssize_t size

    cpdef bytes take(self)
    cpdef str take_text(self)
    cdef void reserve(self, Py_ssize_t count) except *
    @cython.locals(source=ConstBytes, target=Bytes)
    cpdef void add_bytes(self, bytes data) except *
    @cython.locals(target=Bytes)
    cpdef void repeat(self, Py_ssize_t start, Py_ssize_t end) except *
    @cython.locals(target=Bytes)
    cpdef void add_text(self, str text, Py_ssize_t start, Py_ssize_t end) except *
    cpdef void add_character(self, int code) except *
    cpdef void add_number(self, long long number) except *
    @cython.locals(target=Bytes, digits=int)
    cpdef void add_probability(self, double probability) except *

cdef Py_ssize_t _encode(int code, Bytes target, Py_ssize_t at) noexcept
