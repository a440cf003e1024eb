#pragma once

#include <CLI/App.hpp>
#include <string>
#include <vector>

#include "sim/study/pool.hpp"
#include "sim/study/sweep/sweep.hpp"

namespace stripesim {

/// An option that takes one value each time, and may be given many times.
CLI::Option* add_repeatable(CLI::App& command, const std::string& name, const std::string& value_name,
                            std::vector<std::string>& values, const std::string& help);

/// An option that names a file to write.
CLI::Option* add_output(CLI::App& command, const std::string& name, std::string& path,
                        const std::string& help);

/// `--set`.
void add_settings(CLI::App& command, Settings& settings);
/// `--reference`.
void add_stepping(CLI::App& command, Stepping& stepping);
/// `--reference` and `--no-check`.
void add_method(CLI::App& command, Method& method);
/// `--rank`.
void add_rank(CLI::App& command, RankBy& rank, const std::string& help);

/// `--jobs`.
void add_jobs(CLI::App& command, PoolOptions& pool);

/// Ends the command's help with these command lines, each without the program's name.
void add_examples(CLI::App& command, const std::vector<std::string>& examples);

}  // namespace stripesim
