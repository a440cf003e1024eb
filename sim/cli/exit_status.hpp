#pragma once

namespace stripesim {

enum class ExitStatus {
    ok = 0,
    /// An expectation failed, or a kernel has an error.
    failed = 1,
    /// The input is bad, a kernel does not compile, or an output cannot be written.
    bad_input = 2,
    /// As a shell reports Ctrl-C.
    interrupted = 130,
};

}  // namespace stripesim
