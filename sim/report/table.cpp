#include "sim/report/table.hpp"

#include <algorithm>
#include <cstdlib>

namespace stripesim {
namespace {

/// The headings and then the rows, each with a cell for every column.
std::vector<Table::Row> full_rows(const Table& table) {
    std::vector<Table::Row> rows(1);
    for (const Table::Column& column : table.columns) rows.front().emplace_back(column.heading);
    for (const Table::Row& row : table.rows) rows.emplace_back(row).resize(table.columns.size(), "");
    return rows;
}

std::size_t display_width(const std::string& text) {
    const auto starts_letter = [](unsigned char byte) { return (byte & 0xC0) != 0x80; };
    return static_cast<std::size_t>(std::ranges::count_if(text, starts_letter));
}

std::string markdown_cell(const std::string& text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        if (std::string_view("\\|<&*`[").find(letter) != std::string_view::npos) escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

/// A spreadsheet would run such a cell.
bool looks_like_formula(const std::string& text) {
    if (text.empty() || std::string_view("=+-@\t\r").find(text.front()) == std::string_view::npos)
        return false;
    char* end = nullptr;
    std::strtod(text.c_str(), &end);
    return *end != '\0';
}

std::string csv_cell(const std::string& cell) {
    std::string text = looks_like_formula(cell) ? "'" + cell : cell;
    if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

}  // namespace

std::string table_text(const Table& table) {
    auto rows = full_rows(table);
    if (std::ranges::all_of(rows.front(), &std::string::empty, &Table::Cell::text)) rows.erase(rows.begin());
    std::vector<std::size_t> widths(table.columns.size());
    for (const Table::Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], display_width(row[i].text));
    }
    std::string text;
    for (const Table::Row& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::size_t padding = widths[i] - display_width(row[i].text);
            const std::size_t before = table.columns[i].numeric ? padding : 0;
            line.append(before, ' ').append(coloured(printable(row[i].text), row[i].colour));
            line.append(padding - before + 2, ' ');
        }
        text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

std::string table_markdown(const Table& table) {
    std::string text;
    for (const Table::Row& row : full_rows(table)) {
        const bool headings = text.empty();
        for (const Table::Cell& cell : row) text += "| " + markdown_cell(cell.text) + ' ';
        text += "|\n";
        if (!headings) continue;
        for (const Table::Column& column : table.columns) text += column.numeric ? "|--:" : "|---";
        text += "|\n";
    }
    return text;
}

std::string table_csv(const Table& table) {
    std::string text;
    for (const Table::Row& row : full_rows(table)) {
        for (const Table::Cell& cell : row) text += csv_cell(cell.text) + (&cell == &row.back() ? '\n' : ',');
    }
    return text;
}

}  // namespace stripesim
