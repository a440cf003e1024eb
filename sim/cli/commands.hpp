#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <functional>

#include "sim/cli/exit_status.hpp"

namespace stripesim {

/// What a command does once its options are read. It throws `InputError` for bad input.
using Action = std::function<ExitStatus()>;

/// Each adds a command's options and examples. `command_line.cpp` gives it its name.
Action define_run(CLI::App& command);
Action define_exec(CLI::App& command);
Action define_init(CLI::App& command);
Action define_check(CLI::App& command);
Action define_compare(CLI::App& command);
Action define_tune(CLI::App& command);
Action define_replay(CLI::App& command);
Action define_score(CLI::App& command);
Action define_list(CLI::App& command);
Action define_worker(CLI::App& command);
Action define_compile_step(CLI::App& command);

}  // namespace stripesim
