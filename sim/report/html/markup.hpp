#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <type_traits>

namespace stripesim {

/// Markup, as opposed to text. Text only gets into it escaped.
struct Html {
    std::string source;

    Html& operator+=(const Html& more) {
        source += more.source;
        return *this;
    }
    friend Html operator+(Html first, const Html& second) { return first += second; }
    bool empty() const { return source.empty(); }
};

std::string as_markup(std::string_view text);
inline const std::string& as_markup(const Html& markup) { return markup.source; }
template <class Number>
requires std::is_arithmetic_v<Number> Number as_markup(Number number) { return number; }

/// Like `fmt::format`, but every argument that is text is escaped.
template <std::size_t Size, class... Arguments>
Html html(const char (&pattern)[Size], const Arguments&... arguments) {
    return {fmt::format(fmt::runtime(pattern), as_markup(arguments)...)};
}

}  // namespace stripesim
