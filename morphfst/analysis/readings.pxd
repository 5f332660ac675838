cimport cython

from morphfst.analysis.hits cimport Hits
from morphfst.analysis.transducer cimport path_key
from morphfst.analysis.weights cimport Key, mix
from morphfst.numbering cimport Numbering

cdef int LOWER, ACQUIRED, GUESSER
cdef Key KEY_BITS

@cython.final
@cython.no_gc
cdef class Detail:
    cdef readonly int root
    cdef readonly tuple morphemes, word_starts

@cython.final
cdef class Readings:
    cdef readonly const int[::1] tags, kinds, printed_tags
    cdef readonly const float[::1] shares
    cdef const unsigned char[::1] sources, casings
    cdef const Key[::1] kind_classes, kind_categories
    cdef int[::1] whole_classes, printed_classes, _path_readings
    cdef int[::1] _tags, _kinds, _printed_tags
    cdef float[::1] _shares
    cdef unsigned char[::1] _sources, _casings
    cdef readonly int count, stored
    cdef readonly list tag_list, details, recipes, chains
    cdef readonly object lock
    cdef public object read_path
    cdef public bint has_bound_forms
    cdef readonly bint lower_lemmas
    cdef dict _tag_numbers, _chain_numbers
    cdef Numbering _paths

    cpdef int source(self, int reading) noexcept
    cpdef int casing(self, int reading) noexcept
    cpdef Key class_key(self, int reading) noexcept
    cpdef Key category_key(self, int reading) noexcept
    cdef inline bint takes_capitals(self, int reading) noexcept
    cpdef int tag_number(self, int reading, bint shows_hidden) noexcept
    cdef inline int printed_tagging(self, int reading) noexcept
    cpdef bint is_several_words(self, int reading) noexcept
    @cython.locals(tagging=int)
    cpdef tuple followers(self, int reading, bint shows_hidden)
    cpdef bint is_bound(self, int reading) except -1
    cpdef Detail detail(self, int reading)
    cdef tuple recipe(self, int reading)
    @cython.locals(key=cython.longlong, place=int)
    cpdef int resolve(self, Hits hits, Py_ssize_t first) except -1
    @cython.locals(so_far=Key, key=cython.longlong, number=int)
    cpdef int of_path(self, int root, tuple morphemes) except -2
    cpdef void set_source(self, int reading, int source, int casing) noexcept
    cdef int _add_path(self, long long key, int root, tuple morphemes) except -1
    @cython.locals(reading=int, number=int)
    cpdef int add(self, int like, int tag, list followers, double share, Detail detail, tuple recipe=*) except -1
    @cython.locals(printed=int)
    cpdef int number(self, tag) except -1
    cdef int _tagging(self, int tag, list followers) except -1
    cdef inline void _classify(self, int reading, int whole_tagging, int printed_tagging) noexcept
    cdef void _make_room(self, int size) except *
