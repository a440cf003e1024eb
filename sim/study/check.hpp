#pragma once

#include <filesystem>
#include <functional>

#include "sim/study/pool.hpp"
#include "sim/study/verdict.hpp"

namespace stripesim {

struct CheckedFile {
    std::string file;
    std::string title;
    /// Each different chip that its runs had.
    std::vector<ChipSummary> chips;
    std::vector<Verdict> verdicts;
};

/// An expectation that is not run, because its own settings would undo a `--set`.
struct SkippedExpectation {
    SourceLocation where;
    std::string name;
    std::string note;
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
    std::vector<SkippedExpectation> skipped;

    std::vector<Verdict> verdicts() const;
    /// Whether any run gave a result.
    bool has_results() const;
};

/// Judges every expectation in these files and folders, simulating each different run once.
/// Throws `InputError` if a file cannot be read, or if there is nothing to check.
/// Calls `inputs_known` before the first run.
Check check_expectations(const std::vector<std::filesystem::path>& paths, const Settings& settings,
                         const Method& method, const PoolOptions& pool,
                         const std::function<void()>& inputs_known);

std::string check_json(const Check& check);

}  // namespace stripesim
