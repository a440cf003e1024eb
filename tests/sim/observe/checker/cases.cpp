#include "tests/sim/observe/checker/cases.hpp"

#include <algorithm>
#include <sstream>

#include "sim/support/files.hpp"
#include "tests/kernels/run_kernels.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

std::filesystem::path case_folder() { return data_folder() / "tests/sim/observe/checker/data"; }

/// Core 0's reader and writer, and core 1's reader: the parties to most cases.
const std::vector<std::string> late_riscs{"0", "1", "2"};

void check_fault(const GuestCase& guest, const Fault& fault, const std::string& late) {
    const Launch result = guest.run({{"late", late}});
    CAPTURE(findings_text(result));
    const auto found = std::ranges::find(result.findings, fault.code, &Finding::code);
    CHECK(result.findings.size() == 1 + fault.consequences);
    CHECK(found != result.findings.end());
    if (found == result.findings.end()) return;

    CHECK(std::filesystem::equivalent(found->where.file, guest.source));
    CHECK(std::ranges::count(guest.here, found->where.line) == 1);
    if (!guest.other.empty())
        CHECK(std::ranges::count(guest.other, found->other.value_or(SourceLocation{}).line) == 1);
    for (const std::string& phrase : fault.phrases) CHECK_THAT(found->message, ContainsSubstring(phrase));
    CHECK_FALSE(found->fix.empty());
}

}  // namespace

GuestCase::GuestCase(const std::string& file, const std::string& name)
    : source(case_folder() / (file + ".cpp")) {
    std::istringstream lines(read_file(source));
    int number = 0;
    for (std::string text; std::getline(lines, text) && (line == 0 || text != "}");) {
        ++number;
        if (text.starts_with("CASE(" + name + ")")) line = number;
        const bool either = text.ends_with("// either");
        if (line != 0 && (either || text.ends_with("// here"))) here.push_back(number);
        if (line != 0 && (either || text.ends_with("// other"))) other.push_back(number);
    }
    REQUIRE(line != 0);
}

Launch GuestCase::run(Settings settings, bool check) const {
    settings.push_back({"source", source});
    settings.push_back({"case", std::to_string(line)});
    SimulateOptions options;
    options.check = check;
    return simulate(place_file(case_folder() / "cases.toml", settings), options);
}

void check_faults(const std::string& file, const std::vector<Fault>& faults) {
    for (const Fault& fault : faults) {
        const GuestCase guest(file, fault.name);
        for (const std::string& late : late_riscs) {
            CAPTURE(fault.name, late);
            check_fault(guest, fault, late);
            const std::string twin = findings_text(guest.run({{"late", late}, {"fixed", "1"}}));
            CAPTURE(twin);
            CHECK(twin.empty());
        }
    }
}

void check_legal(const std::string& file, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        const GuestCase guest(file, name);
        for (const std::string& late : late_riscs) {
            const Launch result = guest.run({{"late", late}});
            CAPTURE(name, late, findings_text(result));
            CHECK(result.findings.empty());
            CHECK(result.cycles() == guest.run({{"late", late}}, false).cycles());
        }
    }
}

}  // namespace stripesim::test
