#include "sim/report/html/page.hpp"

#include <algorithm>
#include <cctype>

#include "sim/report/html/style.hpp"
#include "sim/support/system/version.hpp"

namespace stripesim {
namespace {

std::string anchor_of(std::string heading) {
    std::ranges::transform(heading, heading.begin(), [](unsigned char letter) {
        return std::isalnum(letter) != 0 ? static_cast<char>(std::tolower(letter)) : '-';
    });
    return heading;
}

const char* cell_class(const Table::Column& column, Colour colour) {
    if (colour != Colour::none) return colour == Colour::green ? "good" : "bad";
    return column.numeric ? "number" : "";
}

}  // namespace

Page::Page(std::string title, const std::vector<std::string>& subtitles) : title_(std::move(title)) {
    for (const std::string& line : subtitles) subtitles_ += html("<p class='note'>{}</p>", line);
}

void Page::add_section(const std::string& heading, const std::string& note, const Html& content) {
    if (content.empty()) return;
    contents_ += html("<a href='#{}'>{}</a>", anchor_of(heading), heading);
    sections_ += html("<section id='{}'><h2>{}</h2><p class='note'>{}</p>\n{}</section>\n",
                      anchor_of(heading), heading, note, content);
}

std::string Page::text() const {
    return html(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title><style>{1}</style></head>
<body><header><h1>{0}</h1>{2}</header>
{3}<nav>{4}</nav>
{5}<footer class='note'>stripesim {6}</footer></body></html>
)",
                title_, style_sheet(), subtitles_, lead_, contents_, sections_, version())
        .source;
}

Html cards_html(const std::vector<Headline>& cards) {
    Html all;
    for (const Headline& card : cards) {
        all +=
            html("<div><span>{}</span><b>{}</b><span>{}</span></div>", card.label, card.value, card.detail);
    }
    return html("<div class='cards'>{}</div>\n", all);
}

Html callout_html(const std::string& label, const std::string& statement, const std::string& detail) {
    return html("<div class='callout'><b>{}</b><p>{}</p><p class='note'>{}</p></div>\n", label, statement,
                detail);
}

Html table_html(const Table& table) {
    if (table.rows.empty()) return {};
    Html rows = html("<tr>");
    for (const Table::Column& column : table.columns) {
        rows += html("<th class='{}'>{}</th>", cell_class(column, Colour::none), column.heading);
    }
    for (const Table::Row& row : table.rows) {
        rows += html("</tr>\n<tr>");
        for (std::size_t i = 0; i < table.columns.size(); ++i) {
            const Table::Cell cell = i < row.size() ? row[i] : "";
            rows += html("<td class='{}'>{}</td>", cell_class(table.columns[i], cell.colour), cell.text);
        }
    }
    return html("<div class='scrolls'><table>{}</tr></table></div>\n", rows);
}

Html side_by_side(const std::vector<std::pair<std::string, Html>>& panels) {
    Html all;
    for (const auto& [heading, content] : panels) {
        if (!content.empty()) all += html("<div><h3>{}</h3>{}</div>\n", heading, content);
    }
    return all.empty() ? all : html("<div class='panels'>{}</div>", all);
}

Html folded_html(const std::string& summary, const Html& content) {
    return content.empty() ? content : html("<details><summary>{}</summary>{}</details>\n", summary, content);
}

}  // namespace stripesim
