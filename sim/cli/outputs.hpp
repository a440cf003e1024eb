#pragma once

#include <functional>
#include <string>
#include <vector>

namespace stripesim {

/// Something that a command can write, and where the user asked for it: nowhere if the path is empty, and
/// standard output if it is `-`.
struct Output {
    std::string path;
    std::function<std::string()> content;
};

/// Refuses, before any work is done, a path that cannot be written, is given twice or is an input: one of
/// `inputs`, which are yet to be read, or of `files_read()`.
void require_writable(const std::vector<std::string>& paths, const std::vector<std::string>& inputs = {});

/// Whether it names a file that each writing replaces.
bool is_file_output(const std::string& path);

/// Keeps a file up to date during long work. A failure is left for `write_outputs` to report.
void save_so_far(const Output& output);

/// For a command that has no result at all: takes out the outputs that would replace an earlier one's files.
void spare_files(std::vector<Output>& outputs);

/// Writes each output, and prints `text` unless one of them takes standard output. One that cannot be
/// written does not stop the rest: its `InputError` is thrown at the end.
void write_outputs(const std::vector<Output>& outputs, const std::function<std::string()>& text);

}  // namespace stripesim
