#pragma once

#include <string>
#include <vector>

#include "sim/report/html/markup.hpp"
#include "sim/report/table.hpp"

namespace stripesim {

/// A report: one file that has no script and loads nothing.
class Page {
public:
    Page(std::string title, const std::vector<std::string>& subtitles);

    /// Goes above the sections.
    void add_lead(const Html& content) { lead_ += content; }
    /// `note` says how to read it. A section with no content is left out.
    void add_section(const std::string& heading, const std::string& note, const Html& content);

    std::string text() const;

private:
    std::string title_;
    Html subtitles_;
    Html lead_;
    Html contents_;
    Html sections_;
};

/// A figure in large type.
struct Headline {
    std::string label;
    std::string value;
    std::string detail = {};
};

Html cards_html(const std::vector<Headline>& cards);
/// A statement that stands out, after a short label.
Html callout_html(const std::string& label, const std::string& statement, const std::string& detail);
/// Nothing for a table with no rows.
Html table_html(const Table& table);
/// Next to each other where there is room, each under its heading. Empty ones are left out.
Html side_by_side(const std::vector<std::pair<std::string, Html>>& panels);
/// Hidden until the reader opens it.
Html folded_html(const std::string& summary, const Html& content);

}  // namespace stripesim
