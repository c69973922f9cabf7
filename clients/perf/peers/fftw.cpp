// FFTW through its guru interface, with FFTW_MEASURE. MKL has the same interface, as a thin layer over its own.
#include <cstdlib>

#include "common/fftw_shape.h"
#include "peers/peer.h"

namespace splitfft::perf {
namespace {

using namespace client;

// One precision's functions.
struct Fftw {
    void* library = nullptr;
    std::string prefix;

    template <class Result, class... Arguments>
    Result call(const std::string& name, Arguments... arguments) const {
        return symbol<Result(Arguments...)>(library, prefix + name)(arguments...);
    }
};

void* make_plan(const Fftw& fftw, const Transform& transform, const Arrays& arrays) {
    const FftwShape shape(transform);
    const auto guru = [&](const std::string& kind, auto... rest) {
        const auto planner = [&](auto... arguments) { return fftw.call<void*>("plan_guru64_" + kind, arguments...); };
        return shape.plan(planner, rest..., FFTW_MEASURE);
    };
    const bool inverse = transform.operation == rocfft_ext_operation_inverse,
               real = transform.has(rocfft_ext_axis_real);
    if (transform.in.planar && transform.out.planar && !real) {
        // The inverse is the forward transform with the planes swapped.
        const auto plane = [&](End end, int part) {
            return first_element(transform, arrays, end, part ^ int{inverse});
        };
        return guru("split_dft", plane(End::input, 0), plane(End::input, 1), plane(End::output, 0),
                    plane(End::output, 1));
    }
    if (transform.in.planar || transform.out.planar) return nullptr;
    void *in = first_element(transform, arrays, End::input), *out = first_element(transform, arrays, End::output);
    if (transform.is_trigonometric()) return guru("r2r", in, out, shape.kinds.data());
    if (real) return guru(inverse ? "dft_c2r" : "dft_r2c", in, out);
    return guru("dft", in, out, inverse ? FFTW_BACKWARD : FFTW_FORWARD);
}

Planner planner_of(const Fftw& single, const Fftw& twice) {
    if (single.library == nullptr || twice.library == nullptr) return {};
    return [=](const Transform& transform, const Arrays& arrays) -> Run {
        require_bare(transform);
        if (transform.precision == rocfft_precision_half) throw Unsupported("it has no half precision");
        const Fftw& fftw = transform.precision == rocfft_precision_double ? twice : single;
        void* handle = make_plan(fftw, transform, arrays);
        if (handle == nullptr) throw Unsupported("it gives no plan");
        const std::shared_ptr<void> plan(handle, symbol<void(void*)>(fftw.library, fftw.prefix + "destroy_plan"));
        return [plan, execute = symbol<void(void*)>(fftw.library, fftw.prefix + "execute")] { execute(plan.get()); };
    };
}

Fftw open_fftw(const std::string& name, const std::string& prefix, int threads) {
    // Bound at once, before MKL offers functions of the same names to the whole process.
    const Fftw fftw{open_any({name + (threads > 1 ? "_omp.so.3" : ".so.3")}, RTLD_NOW), prefix};
    if (fftw.library != nullptr && threads > 1) {
        fftw.call<int>("init_threads");
        fftw.call<void>("plan_with_nthreads", threads);
    }
    return fftw;
}

}  // namespace

Planner fftw_planner(int threads) {
    return planner_of(open_fftw("libfftw3f", "fftwf_", threads), open_fftw("libfftw3", "fftw_", threads));
}

Planner mkl_planner(int threads) {
    // On our OpenMP runtime: the idle threads of a second one would spin against ours.
    setenv("MKL_THREADING_LAYER", threads > 1 ? "GNU" : "SEQUENTIAL", 1);
    setenv("MKL_NUM_THREADS", std::to_string(threads).c_str(), 1);
    void* mkl = open_any(in_toolkit({"libmkl_rt.so.3", "libmkl_rt.so.2", "libmkl_rt.so"}, "MKLROOT",
                                    "/opt/intel/oneapi/mkl/latest", "lib"));
    return planner_of({mkl, "fftwf_"}, {mkl, "fftw_"});
}

}  // namespace splitfft::perf
