#include "sim/report/run_report.hpp"

#include <nlohmann/json.hpp>

#include "sim/report/html/run_page.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/report/run_tables.hpp"

namespace stripesim {

RunReport report_of(Launch launch) {
    const auto kept = std::make_shared<const Launch>(std::move(launch));
    return {kept->findings, [kept] { return result_json(*kept); },
            [kept](bool verbose) { return run_text(*kept, verbose); },
            [kept](const std::string& expected) { return run_page(*kept, expected); }, kept};
}

}  // namespace stripesim
