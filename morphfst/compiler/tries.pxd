cimport cython

from morphfst.analysis.weights cimport mix
from morphfst.numbering cimport Numbering

ctypedef Py_ssize_t Index

cdef unsigned long long KEY_BITS

@cython.final
cdef class Tries:
    cdef const unsigned int[::1] codes
    cdef const long long[::1] starts, symbols, targets
    cdef readonly long long[::1] arcs
    cdef long long[::1] waiting
    cdef Numbering branches
    cdef readonly Index count
    cdef Index roots, top

    cpdef void add_tree(self, Index root, Index first, Index end) except *
    @cython.locals(symbol=Index, target=Index, after=Index)
    cdef void _gather(self, Index first, Index end, Index depth) except *
    @cython.locals(key=cython.ulonglong, place=Index)
    cdef Index _branch(self, Index first, Index end, Index depth) except -1
    @cython.locals(place=Index, arc=Index)
    cdef void _store(self, Index state, Index bottom) except *
