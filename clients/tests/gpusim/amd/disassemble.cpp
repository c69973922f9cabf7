#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

#include "amd/module.h"

namespace gpusim::amd {
namespace {

struct MemoryFile {
    MemoryFile() = default;
    MemoryFile(const MemoryFile&) = delete;
    ~MemoryFile() { close(descriptor); }

    const int descriptor = memfd_create("gpusim", MFD_CLOEXEC);
};

std::string run_objdump(std::span<const u8> file) {
    const MemoryFile input, output;
    if (pwrite(input.descriptor, file.data(), file.size(), 0) != ssize_t(file.size()))
        throw Fault("cannot hand a code object to the disassembler");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input.descriptor, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.descriptor, STDOUT_FILENO);
    std::string program = GPUSIM_OBJDUMP, flag = "-d", standard_input = "-";
    char* const arguments[] = {program.data(), flag.data(), standard_input.data(), nullptr};
    char* const environment[] = {nullptr};  // the test's library path may hold another LLVM
    pid_t child = 0;
    const int error = posix_spawn(&child, program.c_str(), &actions, nullptr, arguments, environment);
    posix_spawn_file_actions_destroy(&actions);
    if (error) throw Fault("cannot run " + program + "; is llvm-19 installed?");
    while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) continue;

    std::string text(lseek(output.descriptor, 0, SEEK_END), '\0');
    if (pread(output.descriptor, text.data(), text.size(), 0) <= 0) throw Fault(program + " failed");
    return text;
}

}  // namespace

// The lines that matter are: a tab, the instruction, `// `, its address in hexadecimal, and its encoding.
std::vector<Instruction> disassemble(std::span<const u8> file, u64 base) {
    const std::string listing = run_objdump(file);
    std::vector<Instruction> code;
    code.reserve(std::ranges::count(listing, '\n'));
    for (size_t start = 0, end; (end = listing.find('\n', start)) != std::string::npos; start = end + 1) {
        const std::string_view line(&listing[start], end - start);
        const size_t comment = line.find("// ");
        if (!line.starts_with('\t') || comment == std::string::npos) continue;
        Instruction& in = code.emplace_back();
        in.text = line.substr(1, line.find_last_not_of(' ', comment - 1));
        in.address = base + std::strtoull(&line[comment + 3], nullptr, 16);
    }
    return code;
}

}  // namespace gpusim::amd
