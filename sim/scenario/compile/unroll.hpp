#pragma once

#include <string>
#include <string_view>

// Before version 14, GCC takes no template parameter in `#pragma GCC unroll`. So a probe asks it for the
// counts that each pragma has, and the loop is then written once for each count. Both work on preprocessed
// text.
namespace stripesim {

bool has_computed_unroll(std::string_view text);

/// Text for which the compiler's warnings give each count.
std::string unroll_probe(std::string text);

/// The text with a number in each pragma. `warnings` is what the compiler printed for the probe.
std::string with_literal_unrolls(std::string text, const std::string& warnings);

}  // namespace stripesim
