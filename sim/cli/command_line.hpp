#pragma once

namespace stripesim {

/// Does what the arguments ask, and returns the exit status.
int run_command_line(int argc, char** argv);

}  // namespace stripesim
