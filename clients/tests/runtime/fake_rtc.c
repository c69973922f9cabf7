/* A compiler with hipRTC's interface that does as the source says: CRASH, HANG, REJECT, or WAIT for a file named "go".
 * Each compile first appends its process id to the file "started". Both are in the folder FAKE_RTC_FOLDER. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char code[] = "fake code", message[] = "fake complaint";

static const char* in_folder(const char* name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("FAKE_RTC_FOLDER"), name);
    return path;
}

int hiprtcCreateProgram(const char** program, const char* source) { return *program = source, 0; }
int hiprtcDestroyProgram(void) { return 0; }

int hiprtcCompileProgram(const char* source) {
    FILE* started = fopen(in_folder("started"), "a");
    fprintf(started, "%d\n", getpid());
    fclose(started);
    if (strstr(source, "CRASH") != NULL) raise(SIGSEGV);
    while (strstr(source, "HANG") != NULL) pause();
    while (strstr(source, "WAIT") != NULL && access(in_folder("go"), F_OK) != 0) usleep(5000);
    return strstr(source, "REJECT") != NULL ? 6 : 0;
}

int hiprtcGetProgramLogSize(const char* program, size_t* size) { return *size = sizeof message, program == NULL; }
int hiprtcGetProgramLog(const char* program, char* log) {
    return memcpy(log, message, sizeof message), program == NULL;
}
int hiprtcGetCodeSize(const char* program, size_t* size) { return *size = strlen(code), program == NULL; }
int hiprtcGetCode(const char* program, char* out) { return memcpy(out, code, sizeof code - 1), program == NULL; }
