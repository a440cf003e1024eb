#pragma once

// The first runtime argument picks one. The line that its finding must name ends in a comment with its name.
enum Mistake {
    none,
    push_before_barrier,
    page_past_the_end,
    argument_not_given,
    receivers_miscounted,
    pop_before_flush,
    unpack_without_wait,
    pack_without_reserve,
    math_without_acquire,
    pack_without_wait,
    unpack_in_another_format,
    pack_in_another_format,
    dst_never_released
};
