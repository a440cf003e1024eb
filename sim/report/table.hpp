#pragma once

#include <string>
#include <vector>

#include "sim/support/system/terminal.hpp"

namespace stripesim {

/// Rows of text under headings, for any of the formats that we write. Cells stay text in all of them.
struct Table {
    struct Column {
        std::string heading;
        bool numeric = false;
    };

    struct Cell {
        Cell(std::string cell_text, Colour cell_colour = Colour::none)
            : text(std::move(cell_text)), colour(cell_colour) {}
        Cell(const char* cell_text) : text(cell_text) {}

        std::string text;
        Colour colour = Colour::none;
    };

    using Row = std::vector<Cell>;

    std::vector<Column> columns;
    /// A row may stop short.
    std::vector<Row> rows = {};
};

/// Aligned for a terminal. There is no line of headings if they are all empty.
std::string table_text(const Table& table);
std::string table_markdown(const Table& table);
std::string table_csv(const Table& table);

}  // namespace stripesim
