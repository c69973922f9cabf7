/* probe_rtc LIBRARY PREFIX TARGET: succeeds if that hipRTC or NVRTC compiles for the target. It may crash instead. */
#include <dlfcn.h>
#include <stdio.h>
#include <sys/resource.h>

static void* entry(void* library, const char* prefix, const char* name) {
    char symbol[64];
    snprintf(symbol, sizeof symbol, "%s%s", prefix, name);
    return dlsym(library, symbol);
}

int main(int count, char** words) {
    const struct rlimit no_core = {0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    void* library = count == 4 ? dlopen(words[1], RTLD_LAZY) : NULL;
    if (library == NULL) return 1;
    int (*create)(void**, const char*, const char*, int, void*, void*) = entry(library, words[2], "CreateProgram");
    int (*compile)(void*, int, const char**) = entry(library, words[2], "CompileProgram");
    char option[128];
    snprintf(option, sizeof option, "--gpu-architecture=%s", words[3]);
    const char* options[] = {option};
    void* program = NULL;
    return create == NULL || compile == NULL || create(&program, "__global__ void k() {}", "k", 0, NULL, NULL) != 0 ||
           compile(program, 1, options) != 0;
}
