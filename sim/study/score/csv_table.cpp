#include "sim/study/score/csv_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/tokenizer.hpp>
#include <iterator>
#include <sstream>

#include "sim/support/files.hpp"
#include "sim/support/names.hpp"

namespace stripesim {

const std::string* CsvRow::find(const std::string& column) const {
    const auto cell =
        std::ranges::find_if(cells, [&](const auto& known) { return same_name(known.first, column); });
    return cell != cells.end() ? &cell->second : nullptr;
}

const std::string& CsvRow::text(const std::string& column) const {
    const std::string* cell = find(column);
    if (cell == nullptr) throw InputError(where, fmt::format("this row has no '{}'", column));
    return *cell;
}

std::vector<double> CsvRow::numbers(const std::string& column) const {
    std::istringstream stream(text(column));
    std::vector<double> values{std::istream_iterator<double>(stream), {}};
    const auto in_range = [](double value) { return value >= 0 && value < 1e12; };
    if (values.empty() || !stream.eof() || !std::ranges::all_of(values, in_range)) {
        throw InputError(where,
                         fmt::format("'{}' is '{}'; expected a number from 0 up", column, text(column)));
    }
    return values;
}

int CsvRow::count(const std::string& column) const {
    constexpr double most = 1 << 24;
    if (number(column) > most)
        throw InputError(where, fmt::format("'{}' is over the limit of {}", column, most));
    return static_cast<int>(number(column));
}

bool CsvRow::flag(const std::string& column) const { return same_name(text(column), "true"); }

std::vector<CsvRow> read_csv(const std::filesystem::path& file) {
    std::string text = read_file(file, std::uint64_t{64} << 20U);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    boost::replace_all(text, "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');

    std::istringstream lines(text);
    std::vector<std::string> headings;
    std::vector<CsvRow> rows;
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        const boost::tokenizer<boost::escaped_list_separator<char>> cells(line, {"", ",", "\""});
        if (headings.empty()) {
            headings.assign(cells.begin(), cells.end());
        } else if (line.find_first_not_of(", ") != std::string::npos) {
            CsvRow& row = rows.emplace_back(CsvRow{{file, number}, {}});
            for (auto heading = headings.begin(); const std::string& cell : cells) {
                if (heading != headings.end()) row.cells[*heading++] = boost::trim_copy(cell);
            }
        }
    }
    return rows;
}

}  // namespace stripesim
