"""How a transducer lies in flat arrays. Constants only, for the compiler and the kernels to agree on.

A state is a run of arcs, and the start state's run comes first. An arc is six numbers:

    input       a character, or 0
    signature   as bits, how many characters may be left to read after the arc, and which may come next
    output      0 or a character; or FIRST_LABEL + n, where the n's along a path add up to the number of its
                reading; or FIRST_MARK + n, which says that the stem ended n characters ago. With no mark,
                the stem ends at the first label
    weight      a place in the array of weights
    first, end  the run of the state that it leads to. An empty run accepts the word

`keys` has a byte for each arc, by which a state's arcs are sorted: 0 if it reads nothing, otherwise
`1 + input % KEY_COUNT`. Lookup searches these, since they fit in the processor's cache and the arcs do not.
"""

INPUT, SIGNATURE, OUTPUT, WEIGHT, FIRST, END, ARC_SIZE = range(7)
KEY_COUNT = 255
FIRST_MARK = 0x100000
FIRST_LABEL = 0x110000
ACCEPT = -1  # as the target in a list of arcs
LENGTH_BITS = 11  # the last stands for any greater length too
LETTER_BITS = 20
