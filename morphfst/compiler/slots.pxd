cimport cython

ctypedef long long Number

cdef Number REACH

@cython.locals(hole=Number, top=Number, base=Number)
cpdef choose_bases(const Number[::1] bounds, const Number[::1] symbols, Number width, Number[::1] bases)
cdef bint _collides(bytearray is_taken, Number base, const Number[::1] symbols, Number start, Number end) except -1
