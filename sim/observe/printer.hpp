#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/abi/abi.hpp"

namespace stripesim {

struct PrintedValue {
    abi::Printed kind = abi::Printed::unsigned_integer;
    std::uint64_t bits = 0;
    std::string text;
};

/// The two forms of `DPRINT`. A format that does not fit its values shows in the text, and is not an error.
class Printer {
public:
    /// The text of one item of `DPRINT << ...`; none for a manipulator.
    std::string stream(const PrintedValue& value);

    void add_argument(PrintedValue value);
    /// The text of `DPRINT(format, ...)`, which uses up the arguments.
    std::string format(std::string_view format);

private:
    std::string stream_specification(abi::Printed kind);

    std::uint64_t base_ = 10;
    std::uint64_t width_ = 0;
    std::uint64_t precision_ = 6;
    bool fixed_ = false;
    std::vector<PrintedValue> arguments_;
};

}  // namespace stripesim
