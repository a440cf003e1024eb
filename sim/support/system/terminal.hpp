#pragma once

#include <chrono>
#include <cstdio>
#include <string>
#include <string_view>

namespace stripesim {

enum class Colour { none = 0, red = 31, green = 32, yellow = 33 };

/// The text in colour if `stream` is a terminal and NO_COLOR is not set, and otherwise as it is.
std::string coloured(std::string_view text, Colour colour, std::FILE* stream = stdout);

/// Undoes `coloured`.
std::string without_colour(std::string text);

/// Users' text with a space for each control character, so that it stays on its line and steers no terminal.
std::string printable(std::string text);

/// A line on standard error that rewrites itself and is gone at the end. It shows only on a terminal.
class ProgressLine {
public:
    ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    /// Whether it is time to `show` again.
    bool due() const { return enabled_ && Clock::now() >= next_; }
    void show(std::string_view text);

private:
    using Clock = std::chrono::steady_clock;

    bool enabled_;
    bool shown_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_;
};

}  // namespace stripesim
