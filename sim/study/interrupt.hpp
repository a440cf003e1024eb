#pragma once

namespace stripesim {

/// From now on Ctrl-C, or a scheduler's SIGTERM, only sets `interrupted()`, so that finished work can be
/// kept.
void catch_interrupts();
bool interrupted();

}  // namespace stripesim
