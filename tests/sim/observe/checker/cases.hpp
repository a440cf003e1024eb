#pragma once

#include <string>
#include <vector>

#include "sim/observe/launch.hpp"
#include "sim/support/document/setting.hpp"

namespace stripesim::test {

/// A kernel of `data/FILE.cpp`, with the lines that its comments mark.
struct GuestCase {
    GuestCase(const std::string& file, const std::string& name);

    Launch run(Settings settings, bool check = true) const;

    std::string source;
    int line = 0;
    std::vector<int> here;
    std::vector<int> other;
};

struct Fault {
    std::string name;
    std::string code;
    /// What the message has to say.
    std::vector<std::string> phrases = {};
    /// The findings that the mistake leads to besides.
    std::size_t consequences = 0;
};

/// Each is found on its marked lines whichever RISC starts late, and its corrected twin raises nothing.
void check_faults(const std::string& file, const std::vector<Fault>& faults);
void check_legal(const std::string& file, const std::vector<std::string>& names);

}  // namespace stripesim::test
