#include "sim/report/html/markup.hpp"

#include "sim/support/system/json_text.hpp"

namespace stripesim {

std::string as_markup(std::string_view text) {
    std::string escaped;
    for (const char letter : as_utf8(text)) {
        switch (letter) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            case '\'': escaped += "&#39;"; break;
            case '\0': escaped += ' '; break;
            default: escaped += letter;
        }
    }
    return escaped;
}

}  // namespace stripesim
