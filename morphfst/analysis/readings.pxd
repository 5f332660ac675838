cimport cython

from morphfst.analysis.weights cimport Key

@cython.final
cdef class Readings:
    cdef readonly const int[::1] tags, kinds
    cdef readonly const float[::1] shares
    cdef const unsigned char[::1] sources, casings
    cdef const Key[::1] kind_classes, kind_categories
    cdef readonly int count

    cpdef int source(self, int reading) noexcept
    cpdef int casing(self, int reading) noexcept
    cpdef Key class_key(self, int reading) noexcept
    cpdef Key category_key(self, int reading) noexcept
