#pragma once

#include <functional>

namespace stripesim::test {

/// Has RapidCheck try `property`, which uses RC_ASSERT, on this many seeds: the same ones in every run.
void check_property(int cases, const std::function<void(unsigned seed)>& property);

}  // namespace stripesim::test
