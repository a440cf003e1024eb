#pragma once

#include <filesystem>

#include "sim/cases/verdict.hpp"
#include "sim/workers/pool.hpp"

namespace stripesim {

struct CheckedFile {
    std::string file;
    std::string title;
    /// Each different chip that its runs had.
    std::vector<ChipSummary> chips;
    std::vector<Verdict> verdicts;
};

struct Check {
    std::vector<CheckedFile> files;
    std::size_t runs = 0;
    /// The expectations that Ctrl-C left without a verdict.
    std::size_t unfinished = 0;
    /// Each different message about bad input. The expectations that it spoilt have failed.
    std::vector<std::string> input_errors;

    /// The files and folders that were named and have nothing to check.
    std::vector<std::string> empty_paths;

    std::vector<Verdict> verdicts() const;
};

/// Judges every expectation in these files and folders, simulating each different run once.
/// Throws `InputError` if a file cannot be read, or if there is nothing to check.
Check check_expectations(const std::vector<std::filesystem::path>& paths, const Settings& settings,
                         const Method& method, const PoolOptions& pool);

std::string check_json(const Check& check);

}  // namespace stripesim
