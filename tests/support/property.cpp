#include "tests/support/property.hpp"

#include <rapidcheck.h>

#include <sstream>

#include "tests/support/catch.hpp"

namespace stripesim::test {

void check_property(int cases, const std::function<void(unsigned seed)>& property) {
    rc::detail::TestParams params;
    params.seed = 1;
    params.maxSuccess = cases;
    params.disableShrinking = true;
    const auto result = rc::detail::checkTestable(
        [&] { property(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<unsigned>())); },
        rc::detail::TestMetadata{}, params);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    INFO(message.str());
    CHECK(result.is<rc::detail::SuccessResult>());
}

}  // namespace stripesim::test
