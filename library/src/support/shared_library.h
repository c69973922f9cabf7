// Vendors' libraries, which are opened at run time so that one build starts on every machine.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace splitfft {

// Never closed: GPU runtimes and compilers leave threads and exit handlers behind.
class SharedLibrary {
  public:
    // The first of these that opens: full paths, or names for the loader to find. Throws Error if none does.
    explicit SharedLibrary(const std::vector<std::string>& candidates);

    std::filesystem::path path() const;
    // The real file that holds a symbol, behind any links and filter libraries.
    std::filesystem::path file_of(const std::string& symbol) const;

    // Null if the library lacks it.
    template <class Function>
    Function* find(const std::string& name) const {
        return reinterpret_cast<Function*>(address_of(name, false));
    }
    template <class Function>
    Function* get(const std::string& name) const {
        return reinterpret_cast<Function*>(address_of(name, true));
    }

  private:
    void* address_of(const std::string& name, bool required) const;

    void* handle_ = nullptr;
};

// The path of a library in this process whose file name starts so.
std::optional<std::string> loaded_library(std::string_view prefix);

// Grows whenever the process loads a library.
unsigned long long libraries_loaded();

// The path that the environment variable gives, else the one fixed at build time.
std::optional<std::string> configured_path(const char* variable, std::string_view built_in);

// Where this library lies or, if it is part of a program, where that program's libraries do.
std::vector<std::filesystem::path> library_folders();

}  // namespace splitfft
