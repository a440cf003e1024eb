#include "sim/presets/firmware.hpp"

#include <charconv>
#include <map>
#include <optional>

#include "sim/support/document/toml_writer.hpp"

namespace stripesim {
namespace {

/// Bundles were numbered 80.MAJOR.MINOR until 80.18.1, which 18.2 followed.
FirmwareVersion in_current_numbering(FirmwareVersion version) {
    return version[0] == 80 ? FirmwareVersion{version[1], version[2], version[3]} : version;
}

std::optional<FirmwareVersion> parse_version(std::string_view text) {
    FirmwareVersion version{};
    const char* next = text.begin();
    for (unsigned& part : version) {
        const auto [end, error] = std::from_chars(next, text.end(), part);
        if (error != std::errc{}) break;
        if (end == text.end()) return in_current_numbering(version);
        if (*end != '.') break;
        next = end + 1;
    }
    return std::nullopt;
}

FirmwareVersion parse_firmware(std::string_view text, const Field& field) {
    if (const auto version = parse_version(text)) return *version;
    field.fail("found '" + std::string(text) + "'; expected a version such as \"19.2\"");
}

}  // namespace

std::string read_firmware(const Field& field) {
    std::string text = field.is_text() ? field.text() : inline_toml(field.value());
    parse_firmware(text, field);
    if (!field.is_text() && text.ends_with(".1")) {
        field.fail("put the version in quotes: as numbers, " + text + " and " + text + "0 are the same");
    }
    return text;
}

FirmwareVersion firmware_version(const std::string& firmware) { return parse_version(firmware).value(); }

std::vector<Field> firmware_overrides(const Field& chip_file, const std::string& firmware) {
    const auto tables = chip_file.find("firmware_before");
    if (!tables) return {};
    std::map<FirmwareVersion, Field, std::greater<>> holding;
    for (const std::string& key : tables->keys()) {
        const FirmwareVersion changed_in = parse_firmware(key, tables->at(key));
        if (parse_firmware(firmware, chip_file) < changed_in) holding.emplace(changed_in, tables->at(key));
    }
    std::vector<Field> overrides;
    overrides.reserve(holding.size());
    for (const auto& entry : holding) overrides.push_back(entry.second);
    return overrides;
}

}  // namespace stripesim
