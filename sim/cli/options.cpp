#include "sim/cli/options.hpp"

namespace stripesim {
namespace {

constexpr int most_jobs = 1024;

}  // namespace

CLI::Option* add_repeatable(CLI::App& command, const std::string& name, const std::string& value_name,
                            std::vector<std::string>& values, const std::string& help) {
    return command.add_option(name, values, help)->allow_extra_args(false)->option_text(value_name);
}

CLI::Option* add_output(CLI::App& command, const std::string& name, std::string& path,
                        const std::string& help) {
    return command.add_option(name, path, help)
        ->option_text("PATH")
        ->group("Outputs (PATH may be - for standard output)");
}

void add_settings(CLI::App& command, Settings& settings) {
    const auto read = [&settings](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) settings.push_back(parse_setting(text));
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--set", read, "Set a param, or a dotted key such as chip.clock_mhz (repeatable)")
        ->allow_extra_args(false)
        ->option_text("KEY=VALUE");
}

void add_stepping(CLI::App& command, Stepping& stepping) {
    command.add_flag_callback(
        "--reference", [&stepping] { stepping = Stepping::reference; },
        "Step the network a cycle and a flit at a time: slow, and the oracle for the default");
}

void add_method(CLI::App& command, Method& method) {
    command.add_flag_callback(
        "--no-check", [&method] { method.check = false; },
        "Turn the kernel checker off; times stay the same");
    add_stepping(command, method.stepping);
}

void add_rank(CLI::App& command, RankBy& rank, const std::string& help) {
    const auto read = [&rank](const std::string& by) { rank = by == "time" ? RankBy::time : RankBy::gbps; };
    command.add_option_function<std::string>("--rank", read, help)
        ->transform(CLI::IsMember({"gbps", "time"}, CLI::ignore_case))
        ->option_text("gbps|time");
}

void add_jobs(CLI::App& command, PoolOptions& pool) {
    command.add_option("-j,--jobs", pool.jobs, "How many cases run at once (default: one for each core)")
        ->check(CLI::Range(1, most_jobs))
        ->option_text("N");
}

void add_examples(CLI::App& command, const std::vector<std::string>& examples) {
    std::string footer = examples.size() == 1 ? "Example:" : "Examples:";
    for (const std::string& example : examples) footer += "\n  stripesim " + example;
    command.footer(footer);
}

}  // namespace stripesim
