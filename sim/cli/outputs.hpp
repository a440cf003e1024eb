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

/// Refuses, before any work is done, a path that cannot be written, is given twice or is one of the inputs.
void require_writable(const std::vector<std::string>& paths, const std::vector<std::string>& inputs);

/// Writes each output, and prints `text` unless one of them takes standard output. One that cannot be
/// written does not stop the rest: its `InputError` is thrown at the end.
void write_outputs(const std::vector<Output>& outputs, const std::function<std::string()>& text);

}  // namespace stripesim
