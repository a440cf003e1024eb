#include "tests/sim/observe/guest_code.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    stripesim::test::run_guest_code({data, size});
    return 0;
}
