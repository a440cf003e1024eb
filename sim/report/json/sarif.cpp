#include "sim/report/json/sarif.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "sim/observe/findings/codes.hpp"

#include "sim/observe/names.hpp"
#include "sim/support/system/json_text.hpp"
#include "sim/support/system/version.hpp"

namespace stripesim {
namespace {

/// A CI service finds a file by its path from the checkout, where the command is run.
std::string uri_of(const std::string& file) {
    const std::filesystem::path path = std::filesystem::absolute(file).lexically_normal();
    const std::filesystem::path relative = path.lexically_proximate(std::filesystem::current_path());
    const bool below = *relative.begin() != "..";
    std::string uri = below ? "" : "file://";
    for (const char letter : (below ? relative : path).generic_string()) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool plain =
            std::isalnum(byte) != 0 || std::string_view("/-._~").find(letter) != std::string_view::npos;
        uri += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return uri;
}

/// In SARIF a single brace starts a placeholder.
std::string with_braces_doubled(std::string_view text) {
    std::string doubled;
    for (const char letter : text) doubled.append(letter == '{' || letter == '}' ? 2 : 1, letter);
    return doubled;
}

nlohmann::json sarif_locations(const SourceLocation& where) {
    if (where.file.empty()) return nlohmann::json::array();
    nlohmann::json location;
    location["physicalLocation"]["artifactLocation"]["uri"] = uri_of(where.file);
    if (where.line > 0) location["physicalLocation"]["region"]["startLine"] = where.line;
    return nlohmann::json::array({location});
}

nlohmann::json sarif_result(const Finding& finding) {
    nlohmann::json result;
    result["ruleId"] = finding.code;
    result["level"] = name_of(finding.severity);
    result["message"]["text"] =
        with_braces_doubled(finding.message + (finding.fix.empty() ? "" : "\nfix: " + finding.fix));
    result["locations"] = sarif_locations(finding.where);
    for (const LogicalCoord core : finding.cores) result["properties"]["cores"].push_back({core.x, core.y});
    if (finding.cycle) result["properties"]["cycle"] = *finding.cycle;
    if (finding.launch) result["properties"]["launch"] = finding.launch->index;
    if (finding.other) result["relatedLocations"] = sarif_locations(*finding.other);
    return result;
}

}  // namespace

std::string sarif_text(const std::vector<Finding>& findings) {
    nlohmann::json run;
    nlohmann::json& driver = run["tool"]["driver"];
    driver["name"] = "stripesim";
    driver["version"] = version();
    for (const FindingKind& kind : finding_kinds()) {
        nlohmann::json& rule = driver["rules"].emplace_back();
        rule["id"] = kind.code;
        rule["shortDescription"]["text"] = with_braces_doubled(kind.summary);
        rule["defaultConfiguration"]["level"] = name_of(kind.severity);
    }
    run["results"] = nlohmann::json::array();
    for (const Finding& finding : findings) run["results"].push_back(sarif_result(finding));

    nlohmann::json log;
    log["$schema"] = "https://json.schemastore.org/sarif-2.1.0.json";
    log["version"] = "2.1.0";
    log["runs"].push_back(run);
    return json_text(log);
}

}  // namespace stripesim
