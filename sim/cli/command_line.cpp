#include "sim/cli/command_line.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <map>
#include <new>
#include <optional>
#include <systemc>

#include "sim/cli/commands.hpp"
#include "sim/cli/console.hpp"
#include "sim/device/adapter/names.hpp"
#include "sim/support/input_error.hpp"
#include "sim/support/names.hpp"
#include "sim/support/system/deferred_interrupts.hpp"
#include "sim/support/system/version.hpp"

namespace stripesim {
namespace {

struct CommandEntry {
    const char* name;
    /// A command without one is left out of the help.
    const char* summary;
    Action (*define)(CLI::App&);
};

constexpr CommandEntry command_entries[] = {
    {"exec", "Run an unchanged ttnn or tt-metal program, with the simulator as its card", define_exec},
    {"init", "Write a starter scenario for a kernel, as far as its source shows", define_init},
    {"run", "Run a scenario: its time, what limits it, and what would break", define_run},
    {"check", "Run the expectations in scenarios; by default, those measured on silicon", define_check},
    {"compare", "Rank combinations of scenarios and settings, or compare two runs op by op", define_compare},
    {"tune", "Search for the fastest placement, and write it as a scenario", define_tune},
    {"replay", "Predict a NoC trace from tt-metal's profiler, or ask what if", define_replay},
    {"score", "Predict the public measurements from real cards, and show the error", define_score},
    {"list", "List the chips, the policies and the shipped scenarios", define_list},
    {"worker", "", define_worker},
    {exec_names::compile_command, "", define_compile_step},
};

constexpr const char* program_footer = R"(Examples:
  stripesim exec --chip n150 -- python model.py
  stripesim check
  stripesim run my_scenario.toml --report report.html
  stripesim compare my_scenario.toml --vary kernels.0.port=tt-metal,greedy,nearest

'stripesim COMMAND --help' describes a command.
Exit status: 0 all is well; 1 an expectation failed or a kernel has an error; 2 bad input.)";

std::optional<std::string> unknown_option(const CLI::App& command) {
    auto unread = command.remaining();
    std::erase(unread, "--");
    if (unread.empty() || !unread.front().starts_with("--")) return std::nullopt;
    Names names;
    for (const CLI::Option* option : command.get_options()) {
        for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
    }
    const std::string given = unread.front().substr(0, unread.front().find('='));
    return fmt::format("{} has no option '{}'. {}", command.get_name(), given, suggest_name(given, names));
}

std::string usage_failure(const CLI::App& app, const CLI::ParseError& error) {
    if (const auto chosen = app.get_subcommands(); !chosen.empty()) {
        const CLI::App& command = *chosen.front();
        return fmt::format("{}\nSee 'stripesim {} --help'.", unknown_option(command).value_or(error.what()),
                           command.get_name());
    }
    std::vector<std::string> names;
    for (const CommandEntry& entry : command_entries) {
        if (*entry.summary != '\0') names.emplace_back(entry.name);
    }
    const auto unread = app.remaining();
    const std::string cause = unread.empty() ? fmt::format("name a command: {}.", list_names(names))
                                             : fmt::format("'{}' is not a command. {}", unread.front(),
                                                           suggest_name(unread.front(), names));
    return cause + "\nSee 'stripesim --help'.";
}

ExitStatus dispatch(int argc, char** argv) {
    CLI::App app("Simulates Tenstorrent chips, for unchanged programs and kernels.", "stripesim");
    app.set_version_flag("--version", fmt::format("stripesim {}", version()), "Print the version and exit");
    app.require_subcommand(1)->footer(program_footer);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    std::map<const CLI::App*, Action> actions;
    for (const CommandEntry& entry : command_entries) {
        CLI::App* command = app.add_subcommand(entry.name, entry.summary);
        command->group(*entry.summary != '\0' ? "Commands" : "");
        // Start-up counts in an edit-and-run loop, so only a command that may be meant gets its options.
        if (std::count(argv + 1, argv + argc, std::string_view(entry.name)) > 0)
            actions[command] = entry.define(*command);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream help;
        app.exit(request, help);
        print_output(help.str());
        return ExitStatus::ok;
    } catch (const CLI::ParseError& error) {
        throw InputError(usage_failure(app, error));
    }
    return actions.at(app.get_subcommands().front())();
}

/// Otherwise the next file to be opened would take a closed stream's number.
void open_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
}

/// Unwinding and reporting need memory too, so the first failure frees some.
void keep_memory_in_reserve() {
    static std::atomic<void*> reserve = std::malloc(256 << 10);
    std::set_new_handler([] {
        std::free(reserve.exchange(nullptr));
        throw std::bad_alloc();
    });
}

/// SystemC turns an exception in a process into a report, which keeps only its words.
bool is_out_of_memory(const std::exception& error) {
    const auto* report = dynamic_cast<const sc_core::sc_report*>(&error);
    return report != nullptr ? std::string_view(report->get_msg()) == std::bad_alloc().what()
                             : dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
}

}  // namespace

int run_command_line(int argc, char** argv) {
    // A limit on the size of files is then an error in writing, like a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    open_closed_streams();
    keep_memory_in_reserve();
    try {
        return static_cast<int>(dispatch(argc, argv));
    } catch (const Interrupted&) {
        return static_cast<int>(ExitStatus::interrupted);
    } catch (const std::exception& error) {
        print_error(is_out_of_memory(error) ? "out of memory" : error.what());
    }
    return static_cast<int>(ExitStatus::bad_input);
}

}  // namespace stripesim
