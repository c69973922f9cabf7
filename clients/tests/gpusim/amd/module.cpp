#include "amd/module.h"

#include <elf.h>

namespace gpusim::amd {
namespace {

constexpr u32 metadata_note = 32;  // NT_AMDGPU_METADATA

std::map<u64, Module*>& modules_by_base() { return immortal<std::map<u64, Module*>>(); }

// Neither the file nor its tables need be aligned.
template <class T>
std::vector<T> table_at(const std::vector<u8>& file, size_t offset, size_t count) {
    if (offset + count * sizeof(T) > file.size()) throw Fault("a truncated code object");
    std::vector<T> table(count);
    if (count) std::memcpy(table.data(), &file[offset], count * sizeof(T));
    return table;
}

template <class T>
std::vector<T> entries_of(const std::vector<u8>& file, const Elf64_Shdr& section) {
    return table_at<T>(file, section.sh_offset, section.sh_size / sizeof(T));
}

std::vector<Elf64_Shdr> sections_of(const std::vector<u8>& file) {
    const auto header = read_as<Elf64_Ehdr>(file.data());
    return table_at<Elf64_Shdr>(file, header.e_shoff, header.e_shnum);
}

Metadata metadata_of(const std::vector<u8>& file) {
    const auto padded = [](size_t size) { return (size + 3) / 4 * 4; };
    Metadata all;
    for (const Elf64_Shdr& section : sections_of(file)) {
        for (size_t at = section.sh_offset; section.sh_type == SHT_NOTE && at < section.sh_offset + section.sh_size;) {
            const Elf64_Nhdr note = table_at<Elf64_Nhdr>(file, at, 1)[0];
            at += sizeof note + padded(note.n_namesz);
            if (note.n_type == metadata_note) {
                const Metadata part = read_metadata(table_at<u8>(file, at, note.n_descsz));
                all.arch = part.arch;
                all.kernels.insert(all.kernels.end(), part.kernels.begin(), part.kernels.end());
            }
            at += padded(note.n_descsz);
        }
    }
    return all;
}

}  // namespace

Module::Module(const void* image, int device) : device(device) {
    maybe_fail();
    const auto* bytes = static_cast<const u8*>(image);
    if (std::strncmp(static_cast<const char*>(image), ELFMAG, SELFMAG) != 0) throw Fault("not a code object");
    const auto header = read_as<Elf64_Ehdr>(image);
    if (header.e_machine != EM_AMDGPU) throw Fault("not an AMDGPU code object");
    const std::vector<u8> file(bytes, bytes + header.e_shoff + size_t{header.e_shnum} * header.e_shentsize);
    Metadata metadata = metadata_of(file);
    if (metadata.arch != simulated_arch()) throw Fault("code for " + metadata.arch + " loaded on " + simulated_arch());

    const auto segments = table_at<Elf64_Phdr>(file, header.e_phoff, header.e_phnum);
    size_t extent = 0;
    for (const Elf64_Phdr& segment : segments) extent = std::max(extent, segment.p_vaddr + segment.p_memsz + 64);
    pages_.resize(extent / sizeof(Page) + 1);
    base_ = reinterpret_cast<u8*>(pages_.data());
    for (const Elf64_Phdr& segment : segments)
        if (segment.p_type == PT_LOAD)
            std::ranges::copy(table_at<u8>(file, segment.p_offset, segment.p_filesz), base_ + segment.p_vaddr);
    link(file);
    for (Kernel& kernel : metadata.kernels) {
        kernel.module = this;
        kernel.descriptor = symbols.at(kernel.name + ".kd").data();
        kernels[kernel.name] = kernel;
    }
    mapping_.emplace(base_, extent);
    modules_by_base()[u64(base_)] = this;
    counters.code_bytes += file.size();
}

Module::~Module() { modules_by_base().erase(u64(base_)); }

void Module::link(const std::vector<u8>& file) {
    const std::vector<Elf64_Shdr> sections = sections_of(file);
    for (const Elf64_Shdr& section : sections) {
        if (section.sh_type == SHT_DYNSYM) {
            const auto names = entries_of<char>(file, sections.at(section.sh_link));
            for (const Elf64_Sym& symbol : entries_of<Elf64_Sym>(file, section))
                symbols[&names.at(symbol.st_name)] = {base_ + symbol.st_value, symbol.st_size};
        } else if (section.sh_type == SHT_RELA && section.sh_flags & SHF_ALLOC) {
            const auto targets = entries_of<Elf64_Sym>(file, sections.at(section.sh_link));
            for (const Elf64_Rela& entry : entries_of<Elf64_Rela>(file, section)) {
                const u64 value = u64(base_) + targets.at(ELF64_R_SYM(entry.r_info)).st_value + entry.r_addend;
                std::memcpy(base_ + entry.r_offset, &value, sizeof value);
            }
        }
    }
}

Instruction* Module::find_instruction(u64 address) {
    if (const auto known = code_.find(address); known != code_.end()) return &known->second;
    const u64 end = u64(base_) + pages_.size() * sizeof(Page);
    if (address >= end) return nullptr;
    Instruction in{.address = address};
    disassemble(in, end - address);
    decode(in);
    return &(code_[address] = std::move(in));
}

Instruction* instruction_at(u64 address) {
    const auto after = modules_by_base().upper_bound(address);
    Instruction* in =
        after == modules_by_base().begin() ? nullptr : std::prev(after)->second->find_instruction(address);
    if (!in) throw Fault("jump outside every loaded code object");
    return in;
}

}  // namespace gpusim::amd
