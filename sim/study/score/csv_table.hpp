#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sim/support/input_error.hpp"

namespace stripesim {

/// One line of a CSV file, by its columns' headings. Each accessor throws `InputError` if it has no such
/// cell.
struct CsvRow {
    SourceLocation where;
    std::map<std::string, std::string> cells;

    /// Null if there is no such cell. Headings are compared by `same_name`.
    const std::string* find(const std::string& column) const;
    const std::string& text(const std::string& column) const;
    /// Every quantity in the tables is positive or zero, and below 10^12.
    std::vector<double> numbers(const std::string& column) const;
    double number(const std::string& column) const { return numbers(column).front(); }
    int count(const std::string& column) const;
    bool flag(const std::string& column) const;
};

std::vector<CsvRow> read_csv(const std::filesystem::path& file);

}  // namespace stripesim
