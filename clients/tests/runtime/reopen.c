/* Opens $LIBRARY_UNDER_TEST, transforms and closes it, again and again, as a host of plug-ins does. Some
 * rounds leave a plan or a setup behind, and each has a thread that used the library and ends after it is closed. */
#include <dlfcn.h>
#include <pthread.h>
#include <rocfft/rocfft-ext.h>
#include <stdio.h>
#include <stdlib.h>

enum { rounds = 20, length = 64, batch = 8, scalars = 2 * length * batch };

static void* library;
static pthread_barrier_t used, closed;

#define FIND(function) ((__typeof__(&(function)))dlsym(library, #function))
#define CALL(function, ...) require(FIND(function)(__VA_ARGS__) == rocfft_status_success, #function)

static void require(int condition, const char* what) {
    if (condition) return;
    fprintf(stderr, "%s failed: %s\n", what, library != NULL ? FIND(rocfft_ext_last_error)() : dlerror());
    exit(1);
}

/* Each row's spectrum of a constant is an impulse. */
static void* transform(void* plan) {
    float values[scalars];
    for (int i = 0; i < scalars; ++i) values[i] = 1;
    void* data = NULL;
    const char* explanation = NULL;
    CALL(rocfft_ext_plan_explain, plan, &explanation);
    CALL(rocfft_ext_malloc, &data, sizeof values);
    CALL(rocfft_ext_memcpy, data, values, sizeof values);
    CALL(rocfft_execute, plan, &data, NULL, NULL);
    CALL(rocfft_ext_memcpy, values, data, sizeof values);
    CALL(rocfft_ext_free, data);
    for (int i = 0; i < scalars; ++i) require(values[i] == (i % (2 * length) < 2 ? length : 0), "the transform");
    pthread_barrier_wait(&used);
    pthread_barrier_wait(&closed);
    return NULL;
}

int main(void) {
    static rocfft_plan volatile abandoned[rounds];
    pthread_barrier_init(&used, NULL, 2);
    pthread_barrier_init(&closed, NULL, 2);
    for (int round = 0; round < rounds; ++round) {
        library = dlopen(getenv("LIBRARY_UNDER_TEST"), RTLD_NOW);
        require(library != NULL, "dlopen");
        CALL(rocfft_setup, );
        const size_t lengths[] = {length};
        rocfft_plan plan = NULL;
        CALL(rocfft_plan_create, &plan, rocfft_placement_inplace, rocfft_transform_type_complex_forward,
             rocfft_precision_single, 1, lengths, batch, NULL);
        pthread_t thread;
        require(pthread_create(&thread, NULL, transform, plan) == 0, "pthread_create");
        pthread_barrier_wait(&used);
        abandoned[round] = round % 4 == 2 ? plan : NULL;
        if (abandoned[round] == NULL) CALL(rocfft_plan_destroy, plan);
        if (round % 4 != 3) CALL(rocfft_cleanup, );
        require(dlclose(library) == 0, "dlclose");
        pthread_barrier_wait(&closed);
        pthread_join(thread, NULL);
    }
    return 0;
}
