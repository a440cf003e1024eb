#pragma once

/// How `exec` and the libraries that it puts in a program find each other.
namespace stripesim::exec_names {

/// Environment variables: the folder of this run, and the chip's Tensix and DRAM harvesting masks.
inline constexpr const char* folder_variable = "STRIPESIM_EXEC_FOLDER";
inline constexpr const char* harvesting_variable = "STRIPESIM_HARVESTING";
/// What tt-metal 0.60 is told in place of `TT_METAL_SIMULATOR` and `TT_METAL_CACHE`.
inline constexpr const char* nng_simulator_variable = "STRIPESIM_NNG_SIMULATOR";
inline constexpr const char* nng_cache_variable = "STRIPESIM_NNG_CACHE";

/// In the folder: the sockets, and a link to this program.
inline constexpr const char* pcie_socket = "pcie";
inline constexpr const char* nng_socket = "nng";
inline constexpr const char* program_link = "stripesim";
/// Before each launch the adapter leaves these there: the buffers that are allocated, a line each, and the op
/// that Python is in, which the script writes.
inline constexpr const char* buffers_note = "buffers";
inline constexpr const char* op_note = "op.json";
inline constexpr const char* op_script = "describe_op.py";
/// And these: the name of ttnn's device operation with its inputs, and after the launch its outputs. A tensor
/// is a line: its data type, layout and memory, and then its shape and its padded shape, each after its rank.
inline constexpr const char* device_op_note = "device_op";
inline constexpr const char* outputs_note = "outputs";
/// The command of that program that runs a compiler through the cache.
inline constexpr const char* compile_command = "compile-step";

}  // namespace stripesim::exec_names
