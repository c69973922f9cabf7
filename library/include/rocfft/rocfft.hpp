// A small C++17 interface over rocfft.h and rocfft-ext.h: typed plans and buffers that free themselves, row-major
// shapes as in NumPy, and exceptions.
//
//     std::vector<std::complex<float>> signal(1024, 1.0f);
//     rocfft::Buffer<std::complex<float>> in(signal), out(1024);
//     rocfft::fft<float>({1024}).execute(in, out);
//     std::vector<std::complex<float>> spectrum = out.download();
#pragma once

#include <algorithm>
#include <complex>
#include <cstddef>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "rocfft-ext.h"

namespace rocfft {

class Error : public std::runtime_error {
  public:
    Error(const std::string& message, rocfft_status status) : std::runtime_error(message), status_(status) {}
    rocfft_status status() const { return status_; }

  private:
    rocfft_status status_;
};

// For calls to the C interface.
inline void check(rocfft_status status) {
    if (status != rocfft_status_success) throw Error(rocfft_ext_last_error(), status);
}

namespace detail {

template <typename T, rocfft_status (*Destroy)(T*)>
struct Destroyer {
    void operator()(T* handle) const { Destroy(handle); }
};

template <typename T, rocfft_status (*Destroy)(T*)>
using Handle = std::unique_ptr<T, Destroyer<T, Destroy>>;

inline void require(bool condition, const char* message) {
    if (!condition) throw Error(message, rocfft_status_invalid_arg_value);
}

}  // namespace detail

// Owners for the C interface's handles.
using PlanHandle = detail::Handle<rocfft_plan_t, rocfft_plan_destroy>;
using DescriptionHandle = detail::Handle<rocfft_plan_description_t, rocfft_plan_description_destroy>;
using InfoHandle = detail::Handle<rocfft_execution_info_t, rocfft_execution_info_destroy>;
using FieldHandle = detail::Handle<rocfft_field_t, rocfft_field_destroy>;
using BrickHandle = detail::Handle<rocfft_brick_t, rocfft_brick_destroy>;
using MemoryHandle = detail::Handle<void, rocfft_ext_free>;
using StreamHandle = detail::Handle<void, rocfft_ext_stream_destroy>;
using EventHandle = detail::Handle<void, rocfft_ext_event_destroy>;

// Calls a C function whose first argument receives a handle: create<InfoHandle>(rocfft_execution_info_create).
template <typename Owner, typename Function, typename... Arguments>
Owner create(Function function, Arguments... arguments) {
    typename Owner::pointer handle = nullptr;
    check(function(&handle, arguments...));
    return Owner(handle);
}

inline std::size_t work_bytes(rocfft_plan plan) {
    std::size_t bytes = 0;
    check(rocfft_plan_get_work_buffer_size(plan, &bytes));
    return bytes;
}

inline std::string explain(rocfft_plan plan) {
    const char* text = nullptr;
    check(rocfft_ext_plan_explain(plan, &text));
    return text;
}

inline int current_device() {
    int device = 0;
    check(rocfft_ext_get_device(&device));
    return device;
}

// Makes a device current until the end of the scope.
class DeviceScope {
  public:
    explicit DeviceScope(int device) : device_(device) {
        if (device_ != before_) check(rocfft_ext_set_device(device_));
    }
    DeviceScope(const DeviceScope&) = delete;
    DeviceScope& operator=(const DeviceScope&) = delete;
    ~DeviceScope() {
        if (device_ != before_) rocfft_ext_set_device(before_);
    }

  private:
    int device_, before_ = current_device();
};

// An array on the device that was current when it was made.
template <typename T>
class Buffer {
  public:
    Buffer() = default;
    explicit Buffer(std::size_t size) : size_(size), device_(current_device()) {
        detail::require(size <= static_cast<std::size_t>(-1) / sizeof(T), "The buffer's size in bytes overflows.");
        memory_ = create<MemoryHandle>(rocfft_ext_malloc, size * sizeof(T));
    }
    explicit Buffer(const std::vector<T>& values) : Buffer(values.size()) { upload(values); }

    T* data() { return static_cast<T*>(memory_.get()); }
    const T* data() const { return static_cast<const T*>(memory_.get()); }
    std::size_t size() const { return memory_ ? size_ : 0; }

    // Both go through its device's default stream, and wait.
    void upload(const std::vector<T>& values) {
        detail::require(values.size() <= size(), "There are more values than the buffer holds.");
        copy(data(), values.data(), values.size());
    }
    std::vector<T> download() const {
        std::vector<T> values(size());
        copy(values.data(), data(), values.size());
        return values;
    }

  private:
    void copy(T* to, const T* from, std::size_t count) const {
        if (count == 0) return;
        const DeviceScope scope(device_);
        check(rocfft_ext_memcpy(to, from, count * sizeof(T)));
    }

    MemoryHandle memory_;
    std::size_t size_ = 0;
    int device_ = 0;
};

// The last axis is the fastest.
using Shape = std::vector<std::size_t>;

enum class Norm { none, backward, ortho, forward };

struct Options {
    std::vector<int> axes;  // those to transform, where -1 is the last; by default all
    Norm norm = Norm::none;
    double scale = 1;
    bool in_place = false;  // rows of real data are then padded to hold their spectra
    bool overwrite_input = false;
    bool instant = false;  // never compile a kernel
    // Each is empty, or has an entry for every axis.
    Shape input_shape;                 // padding: the input is this small, and the rest counts as zero
    Shape output_begin, output_shape;  // cropping: only this box of the result is stored
};

namespace detail {

template <typename T>
struct Element {
    using Real = T;
    static constexpr bool is_complex = false;
};
template <typename T>
struct Element<std::complex<T>> {
    using Real = T;
    static constexpr bool is_complex = true;
};

// Not 16-bit integers, nor bfloat16. The standard library knows nothing of most compilers' half types.
template <typename T>
constexpr bool is_half =
    sizeof(T) == 2 && (!std::numeric_limits<T>::is_specialized || std::numeric_limits<T>::digits == 11);

template <typename T>
constexpr rocfft_precision precision_of() {
    using Real = typename Element<T>::Real;
    static_assert(is_half<Real> || std::is_same_v<Real, float> || std::is_same_v<Real, double>,
                  "Elements are float, double, a half-precision type, or std::complex of one.");
    return sizeof(Real) == 2   ? rocfft_precision_half
           : sizeof(Real) == 4 ? rocfft_precision_single
                               : rocfft_precision_double;
}

// The C interface's axes, fastest first. Of real data, the last axis to be transformed is the halved one.
inline std::vector<rocfft_ext_axis> axes_of(const Shape& shape, const Options& options, rocfft_ext_axis_kind kind) {
    const int rank = static_cast<int>(shape.size());
    const auto entry = [&](const Shape& list, int axis) -> std::size_t {
        require(list.empty() || list.size() == shape.size(), "A shape in the options has another rank than the array.");
        return list.empty() ? 0 : list[axis];
    };
    std::vector<rocfft_ext_axis> axes;
    std::vector<int> chosen = options.axes;
    for (int axis = 0; axis < rank; ++axis) {
        axes.push_back({rocfft_ext_axis_batch, shape[axis], 0, 0, entry(options.input_shape, axis),
                        entry(options.output_begin, axis), entry(options.output_shape, axis), 0});
        if (options.axes.empty()) chosen.push_back(axis);
    }
    for (const int& axis : chosen) {
        require(axis >= -rank && axis < rank, "An axis to transform is not one of the array's.");
        rocfft_ext_axis_kind& own = axes[(axis + rank) % rank].kind;
        require(own == rocfft_ext_axis_batch, "An axis to transform is named twice.");
        own = kind == rocfft_ext_axis_real && &axis != &chosen.back() ? rocfft_ext_axis_complex : kind;
    }
    std::reverse(axes.begin(), axes.end());
    return axes;
}

// Of a DCT or DST, whose type I is `first`.
inline std::vector<rocfft_ext_axis> axes_of(const Shape& shape, const Options& options, rocfft_ext_axis_kind first,
                                            int type) {
    require(type >= 1 && type <= 4, "The type of a DCT or DST is 1, 2, 3 or 4.");
    return axes_of(shape, options, static_cast<rocfft_ext_axis_kind>(first + type - 1));
}

}  // namespace detail

// A transform of packed arrays, with its work buffer. It runs one execution at a time.
template <typename In, typename Out>
class Plan {
  public:
    // The functions below call this; the axes' strides must be 0.
    Plan(rocfft_ext_operation operation, const std::vector<rocfft_ext_axis>& axes, const Options& options)
        : in_place_(options.in_place) {
        const auto description = create<DescriptionHandle>(rocfft_plan_description_create);
        check(rocfft_plan_description_set_scale_factor(description.get(), options.scale));
        check(rocfft_ext_plan_description_set_normalization(description.get(),
                                                            static_cast<rocfft_ext_normalization>(options.norm)));
        check(rocfft_ext_plan_description_set_overwrite_input(description.get(), options.overwrite_input));
        if (options.instant)
            check(rocfft_ext_plan_description_set_effort(description.get(), rocfft_ext_effort_instant));
        plan_ = create<PlanHandle>(rocfft_ext_plan_create,
                                   in_place_ ? rocfft_placement_inplace : rocfft_placement_notinplace, operation,
                                   detail::precision_of<In>(), axes.size(), axes.data(), description.get());
        work_ = Buffer<std::byte>(work_bytes(handle()));
        check(rocfft_execution_info_set_work_buffer(info(), work_.data(), work_.size()));
        for (const rocfft_ext_axis& axis : axes) add_extents(axis, &axis == &axes.front());
    }

    // In elements, with any padding of rows in place.
    std::size_t input_size() const { return input_size_; }
    std::size_t output_size() const { return output_size_; }

    // A GPU only enqueues the work. In place, both pointers are the same.
    void execute(const In* in, Out* out, void* stream = nullptr) {
        void *input = const_cast<In*>(in), *output = out;
        detail::require(!in_place_ || input == output, "The plan is in place, but was given two arrays.");
        check(rocfft_execution_info_set_stream(info_.get(), stream));
        check(rocfft_execute(plan_.get(), &input, &output, info_.get()));
    }
    void execute(const Buffer<In>& in, Buffer<Out>& out, void* stream = nullptr) {
        detail::require(in.size() >= input_size_, "The input buffer is smaller than the plan's input.");
        detail::require(out.size() >= output_size_, "The output buffer is smaller than the plan's output.");
        execute(in.data(), out.data(), stream);
    }
    void execute(Buffer<In>& data, void* stream = nullptr) {
        detail::require(in_place_, "The plan is not in place: set Options::in_place, or give an output.");
        detail::require(data.size() >= input_size_ && data.size() * sizeof(In) >= output_size_ * sizeof(Out),
                        "The buffer is smaller than the plan's input or output.");
        execute(data.data(), reinterpret_cast<Out*>(data.data()), stream);
    }

    std::string explain() const { return rocfft::explain(handle()); }

    // For the C interface, such as callbacks.
    rocfft_plan handle() const { return plan_.get(); }
    rocfft_execution_info info() const { return info_.get(); }

  private:
    void add_extents(const rocfft_ext_axis& axis, bool is_fastest) {
        constexpr bool complex_in = detail::Element<In>::is_complex, complex_out = detail::Element<Out>::is_complex;
        const bool is_real = axis.kind == rocfft_ext_axis_real;
        const auto whole = [&](bool is_complex) { return is_real && is_complex ? axis.length / 2 + 1 : axis.length; };
        const std::size_t in = axis.in_count != 0 ? axis.in_count : whole(complex_in);
        const std::size_t out = axis.out_count != 0 ? axis.out_count : whole(complex_out) - axis.out_begin;
        const bool is_padded = in_place_ && is_real && is_fastest;
        input_size_ *= is_padded && complex_out ? std::max(in, 2 * out) : in;
        output_size_ *= is_padded && complex_in ? std::max(out, 2 * in) : out;
    }

    bool in_place_;
    std::size_t input_size_ = 1, output_size_ = 1;
    PlanHandle plan_;
    InfoHandle info_ = create<InfoHandle>(rocfft_execution_info_create);
    Buffer<std::byte> work_;
};

template <typename Real>
Plan<std::complex<Real>, std::complex<Real>> fft(const Shape& shape, const Options& options = {}) {
    return {rocfft_ext_operation_forward, detail::axes_of(shape, options, rocfft_ext_axis_complex), options};
}
template <typename Real>
Plan<std::complex<Real>, std::complex<Real>> ifft(const Shape& shape, const Options& options = {}) {
    return {rocfft_ext_operation_inverse, detail::axes_of(shape, options, rocfft_ext_axis_complex), options};
}

// Both take the shape of the real array.
template <typename Real>
Plan<Real, std::complex<Real>> rfft(const Shape& shape, const Options& options = {}) {
    return {rocfft_ext_operation_forward, detail::axes_of(shape, options, rocfft_ext_axis_real), options};
}
template <typename Real>
Plan<std::complex<Real>, Real> irfft(const Shape& shape, const Options& options = {}) {
    return {rocfft_ext_operation_inverse, detail::axes_of(shape, options, rocfft_ext_axis_real), options};
}

// Types 1 to 4, with FFTW's definitions.
template <typename Real>
Plan<Real, Real> dct(const Shape& shape, int type = 2, const Options& options = {}) {
    return {rocfft_ext_operation_forward, detail::axes_of(shape, options, rocfft_ext_axis_dct1, type), options};
}
template <typename Real>
Plan<Real, Real> idct(const Shape& shape, int type = 2, const Options& options = {}) {
    return {rocfft_ext_operation_inverse, detail::axes_of(shape, options, rocfft_ext_axis_dct1, type), options};
}
template <typename Real>
Plan<Real, Real> dst(const Shape& shape, int type = 2, const Options& options = {}) {
    return {rocfft_ext_operation_forward, detail::axes_of(shape, options, rocfft_ext_axis_dst1, type), options};
}
template <typename Real>
Plan<Real, Real> idst(const Shape& shape, int type = 2, const Options& options = {}) {
    return {rocfft_ext_operation_inverse, detail::axes_of(shape, options, rocfft_ext_axis_dst1, type), options};
}

// A circular convolution or correlation of real or complex T, which holds its filter's spectrum. Pad the input through
// Options::input_shape to make it linear.
template <typename T>
class Convolution : public Plan<T, T> {
    static_assert(detail::precision_of<T>() != rocfft_precision_half, "Use the C interface for half precision.");

  public:
    Convolution(rocfft_ext_operation operation, const Shape& shape, const Shape& filter_shape, const Options& options)
        : Plan<T, T>(operation, axes_with_filter(shape, filter_shape, options), options),
          filter_plan_(create<PlanHandle>(rocfft_ext_filter_plan_create, this->handle())) {
        for (const std::size_t count : filter_shape) taps_ *= count;
        std::size_t bytes = 0;
        check(rocfft_ext_plan_get_filter_size(this->handle(), &bytes));
        spectrum_ = Buffer<std::byte>(bytes);
    }

    // Takes the plain filter, and waits. Call it before executing.
    void set_filter(const T* taps) {
        void *input = const_cast<T*>(taps), *output = spectrum_.data();
        check(rocfft_execute(filter_plan_.get(), &input, &output, nullptr));
        check(rocfft_ext_synchronize(nullptr));
        check(rocfft_ext_execution_info_set_filter(this->info(), output));
    }
    void set_filter(const Buffer<T>& taps) {
        detail::require(taps.size() >= taps_, "The buffer is smaller than the filter.");
        set_filter(taps.data());
    }

  private:
    static std::vector<rocfft_ext_axis> axes_with_filter(const Shape& shape, const Shape& filter_shape,
                                                         const Options& options) {
        detail::require(filter_shape.size() == shape.size(), "The filter has another rank than the array.");
        detail::require(std::count(filter_shape.begin(), filter_shape.end(), 0) == 0, "The filter is empty.");
        auto axes = detail::axes_of(shape, options,
                                    detail::Element<T>::is_complex ? rocfft_ext_axis_complex : rocfft_ext_axis_real);
        for (std::size_t axis = 0; axis < axes.size(); ++axis) axes[axis].filter_count = filter_shape.rbegin()[axis];
        return axes;
    }

    PlanHandle filter_plan_;
    Buffer<std::byte> spectrum_;
    std::size_t taps_ = 1;
};

// Along an axis that is not transformed, the filter's extent is 1 to share it, or the array's for one each.
template <typename T>
Convolution<T> convolution(const Shape& shape, const Shape& filter_shape, const Options& options = {}) {
    return {rocfft_ext_operation_convolution, shape, filter_shape, options};
}
template <typename T>
Convolution<T> correlation(const Shape& shape, const Shape& filter_shape, const Options& options = {}) {
    return {rocfft_ext_operation_correlation, shape, filter_shape, options};
}

}  // namespace rocfft
