// The file that the compiler is given. The API and then the user's source are included in front of it.

extern "C" __attribute__((externally_visible)) void stripesim_main() { stripesim::run(kernel_main); }
