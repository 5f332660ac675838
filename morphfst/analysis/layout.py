"""How a transducer lies in flat arrays. Constants only, for the compiler and the kernels to agree on.

State s has the arcs from `first[s]` to `first[s + 1]`, sorted by input; state 0 is the start. An arc is four
numbers in `arcs`: input, output, target and the place of its weight in `weights`.

    input    a character. If negative the arc reads nothing, and the other bits are its signature: how many
             characters may be left to read after it, and which may come next
    output   0, a character, or FIRST_LABEL + n. The n's along a path add up to the number of its reading
    target   a state, or ACCEPT
"""

FIRST_LABEL = 0x110000
ACCEPT = -1
LENGTH_BITS = 11  # the last stands for any greater length too
LETTER_BITS = 20
