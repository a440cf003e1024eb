#include "sim/support/system/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace stripesim {
namespace {

constexpr std::chrono::milliseconds progress_interval(200);

std::string_view environment_value(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0 && environment_value("TERM") != "dumb";
}

}  // namespace

std::string coloured(std::string_view text, Colour colour, std::FILE* stream) {
    if (colour == Colour::none || !environment_value("NO_COLOR").empty() || !is_terminal(stream)) {
        return std::string(text);
    }
    return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

std::string without_colour(std::string text) {
    for (std::size_t code = 0; (code = text.find('\x1b', code)) != std::string::npos;) {
        text.erase(code, std::min(text.find('m', code), text.size()) + 1 - code);
    }
    return text;
}

std::string printable(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
    return text;
}

ProgressLine::ProgressLine() : enabled_(is_terminal(stderr)), next_(start_ + progress_interval) {}

ProgressLine::~ProgressLine() {
    if (shown_) std::fputs("\r\x1b[K", stderr);
}

void ProgressLine::show(std::string_view text) {
    const std::chrono::duration<double> elapsed = Clock::now() - start_;
    std::fputs(fmt::format("\r{} ({:.0f} s)\x1b[K", text, elapsed.count()).c_str(), stderr);
    shown_ = true;
    next_ = Clock::now() + progress_interval;
}

}  // namespace stripesim
