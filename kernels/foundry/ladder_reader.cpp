// A core of Foundry's ladder that reads each round's block for itself.
#include "ladder.hpp"

void kernel_main() {
    const Ladder ladder;
    ladder.run([&](uint32_t round) { ladder.read(round); });
}
