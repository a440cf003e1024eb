#pragma once

#include <array>
#include <filesystem>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "models/tensix/processor.hpp"
#include "sim/machine/binary.hpp"

namespace stripesim {

/// One ELF file that tt-metal has built.
class Build {
public:
    Build(std::filesystem::path elf, std::filesystem::file_time_type written)
        : elf_(std::move(elf)), written_(written) {}

    const std::filesystem::path& elf() const { return elf_; }
    std::filesystem::file_time_type written() const { return written_; }
    /// The three builds of a compute kernel share it.
    std::filesystem::path folder() const { return elf_.parent_path().parent_path(); }
    bool is_kernel() const { return folder().parent_path().parent_path().filename() == "kernels"; }
    /// tt-metal's name for the kernel: its file's, without the extension.
    std::string name() const { return folder().parent_path().filename(); }

    /// The kernel's file. For one that was given as a string, it is the file that tt-metal wrote it to.
    const std::string& source();
    /// The name of that file, or tt-metal's name for a string.
    std::string file_name();
    /// That of a compute kernel, such as "HiFi2"; empty if tt-metal has not left it beside the build.
    const std::string& math_fidelity();
    /// Null if the file can no longer be read.
    const std::shared_ptr<const Binary>& binary();
    bool is_loaded() const { return loaded_; }

    struct CbFormat {
        std::uint8_t code = 255;
        std::uint32_t tile_bytes = 0;
    };
    /// As the headers that tt-metal made for it say.
    CbFormat cb_format(std::uint32_t index);

private:
    std::filesystem::path elf_;
    std::filesystem::file_time_type written_;
    std::string source_;
    std::optional<std::string> math_fidelity_;
    std::optional<std::vector<CbFormat>> cb_formats_;
    bool loaded_ = false;
    std::shared_ptr<const Binary> binary_;
};

/// Tells which of tt-metal's builds a RISC runs, from the bytes in its memory.
class ElfCache {
public:
    /// The builds that have the same instructions, the newest first.
    struct Text {
        Segment code;
        /// As they were last seen in a core, after the host's relocations.
        std::vector<std::uint8_t> loaded = {};
        std::vector<Build*> builds = {};

        /// Empty if the builds differ in it, as they can where it changes no instruction.
        std::string math_fidelity() const;
    };

    /// Copies have lost their times, so their folders are listed with the newest first.
    enum class Age : std::uint8_t { by_time, as_listed };

    explicit ElfCache(std::vector<std::filesystem::path> folders, Age age = Age::by_time)
        : folders_(std::move(folders)), age_(age) {}

    /// `memory` starts at the kernel's entry. Null if no build matches.
    const Text* kernel(Processor processor, std::span<const std::uint8_t> memory);
    const Text* firmware(Processor processor, std::span<const std::uint8_t> l1);
    /// The overlay stream whose registers count the pages of CB 0, which differs between releases.
    std::optional<std::uint32_t> first_cb_stream(std::span<const std::uint8_t> l1);

    /// The folders are searched for new files at most once after each call of this.
    void expect_new_builds() { searched_ = false; }

private:
    using Texts = std::array<std::list<Text>, processor_count>;

    void search();
    void add(const std::filesystem::directory_entry& file, Processor processor, std::ptrdiff_t place);

    std::vector<std::filesystem::path> folders_;
    Age age_;
    bool searched_ = false;
    std::map<std::pair<std::filesystem::path, std::filesystem::file_time_type>, Build> builds_;
    /// The last used first.
    Texts kernels_;
    Texts firmware_;
    const Text* unpack_firmware_ = nullptr;
};

}  // namespace stripesim
