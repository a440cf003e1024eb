#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/support/input_error.hpp"

namespace stripesim {

class Value;

/// One `--set KEY=VALUE`, or one entry of an expectation's `with`.
struct Setting {
    /// A name in `[params]`, or a dotted path such as `chip.clock_mhz` or `kernels.0.port`.
    std::string key;
    /// A TOML value. Text that is not one is a string, so `greedy` and `=i % 3` need no quotes.
    std::string value;
    /// Where it was written, if in a file.
    SourceLocation where = {};

    bool operator==(const Setting& other) const { return key == other.key && value == other.value; }
};

/// Later ones win.
using Settings = std::vector<Setting>;

/// Reads `KEY=VALUE`.
Setting parse_setting(std::string_view text);

/// Reads `KEY=A,B,C` as one setting for each value. Commas inside brackets or quotes do not separate.
Settings parse_alternatives(std::string_view text);

/// Puts the setting's value at a dotted path under `root`, making tables on the way. Returns the table or
/// list that holds it.
Value& apply_setting(Value& root, std::string_view path, const Setting& setting);

/// The text that gives this value in a setting.
std::string setting_text(const Value& value);

/// Where to report a mistake in a setting.
SourceLocation location_of(const Setting& setting);

}  // namespace stripesim
