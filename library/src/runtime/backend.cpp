// Chooses among HIP, CUDA and the CPU, and keeps one Device for each GPU context.
#include <fmt/core.h>

#include <atomic>
#include <map>
#include <mutex>

#include "rtc/compile.h"
#include "rtc/store_chain.h"
#include "runtime/device.h"
#include "runtime/gpu/gpu_device.h"
#include "support/environment.h"
#include "support/log.h"
#include "support/per_process.h"

namespace splitfft {
namespace {

// Outside Backends, so that a forked child keeps it.
constinit std::atomic<std::optional<Backend>> chosen_by_call{std::nullopt};

std::optional<Backend> requested_backend() {
    if (const std::optional<Backend> chosen = chosen_by_call.load()) return chosen;
    const std::string name = environment("ROCFFT_BACKEND");
    if (name.empty()) return std::nullopt;
    if (name == "hip") return Backend::hip;
    if (name == "cuda") return Backend::cuda;
    if (name == "cpu") return Backend::cpu;
    throw Error(fmt::format("ROCFFT_BACKEND is '{}', but must be hip, cuda or cpu", name));
}

// One vendor's runtime, and what we have learnt about it.
class Vendor {
  public:
    Vendor(const char* name, bool (*is_loaded)(), std::unique_ptr<Driver> (*open)())
        : name_(name), is_loaded_(is_loaded), open_(open) {}

    // By the program, and not merely because we looked for it.
    bool is_in_use() const { return !opened_by_us_ && is_loaded_(); }
    bool is_broken() const { return broken_; }
    int device_count() const { return devices_; }
    const std::string& problem() const { return problem_; }

    // Null if it has no device.
    Driver* driver() {
        if (devices_ > 0) return driver_.get();
        const bool was_loaded = is_loaded_();
        try {
            driver_ = open_();
            devices_ = driver_->count_devices();
            broken_ = false;
            problem_ = fmt::format("{} finds no device", name_);
        } catch (const Error& error) {
            broken_ = is_loaded_();  // else it is merely absent
            problem_ = fmt::format("{} cannot be used: {}", name_, error.what());
        }
        opened_by_us_ = opened_by_us_ || (!was_loaded && is_loaded_());
        if (devices_ > 0) {
            watch_for_exit();
            return driver_.get();
        }
        log_line(Channel::trace, problem_);
        return nullptr;
    }

  private:
    const char* name_;
    bool (*is_loaded_)();
    std::unique_ptr<Driver> (*open_)();
    std::unique_ptr<Driver> driver_;
    int devices_ = 0;
    bool opened_by_us_ = false, broken_ = false;
    std::string problem_;
};

struct Choice {
    Driver* driver = nullptr;  // null for the CPU
    int devices = 1;
};

class Backends {
  public:
    Choice choose(std::optional<Backend> backend) {
        if (backend == Backend::cpu) return {};
        const std::lock_guard lock(mutex_);
        Vendor* vendor = !backend ? default_vendor() : backend == Backend::hip ? &hip_ : &cuda_;
        if (vendor == nullptr) return {};
        Driver* driver = vendor->driver();
        if (driver == nullptr) throw Error("the back end that was asked for is missing: " + vendor->problem());
        return {driver, vendor->device_count()};
    }

    std::shared_ptr<Device> device(Driver& driver, const Context& context) {
        const std::lock_guard lock(mutex_);
        std::erase_if(devices_, [](const auto& entry) { return entry.second.known.expired(); });
        Entry& entry = devices_[{driver.backend, context}];
        std::shared_ptr<GpuDevice> device = entry.known.lock();
        if (!device) device = std::make_shared<GpuDevice>(Gpu{driver, context});
        entry = {device, context.is_lasting ? device : nullptr};
        return device;
    }

    std::vector<std::shared_ptr<GpuDevice>> devices() {
        const std::lock_guard lock(mutex_);
        std::vector<std::shared_ptr<GpuDevice>> live;
        for (const auto& [key, entry] : devices_) {
            if (auto device = entry.known.lock()) live.push_back(std::move(device));
        }
        return live;
    }

  private:
    // A device on the program's own context lives only as long as its plans, because the program may destroy that.
    struct Entry {
        std::weak_ptr<GpuDevice> known;
        std::shared_ptr<GpuDevice> kept;
    };

    // A GPU stays the default. The CPU is reconsidered when the program loads libraries, since one may be a runtime.
    Vendor* default_vendor() {
        if (default_ == nullptr && libraries_seen_ != libraries_loaded()) {
            default_ = search();
            libraries_seen_ = libraries_loaded();
        }
        return default_;
    }

    Vendor* search() {
        std::vector<Vendor*> vendors{&hip_, &cuda_};
        // CUDA's runtime opens its driver only at its first call.
        if (loaded_library("libcudart")) std::swap(vendors[0], vendors[1]);
        std::vector<Vendor*> in_use = vendors;
        std::erase_if(in_use, [](const Vendor* vendor) { return !vendor->is_in_use(); });
        if (Vendor* vendor = first_with_device(in_use)) return vendor;
        return libraries_seen_ == 0 ? first_with_device(vendors) : nullptr;  // the others are tried only once
    }

    // Null only if each is absent or says that it has no device.
    static Vendor* first_with_device(const std::vector<Vendor*>& vendors) {
        for (Vendor* vendor : vendors) {
            if (vendor->driver() != nullptr) return vendor;
        }
        for (const Vendor* vendor : vendors) {
            if (vendor->is_broken()) {
                throw Error(
                    fmt::format("there may be a GPU, but {}; ROCFFT_BACKEND=cpu chooses the CPU", vendor->problem()));
            }
        }
        return nullptr;
    }

    std::mutex mutex_;
    Vendor hip_{"the HIP runtime", process_uses_hip, open_hip}, cuda_{"the CUDA driver", process_uses_cuda, open_cuda};
    Vendor* default_ = nullptr;
    unsigned long long libraries_seen_ = 0;
    std::map<std::pair<Backend, Context>, Entry> devices_;
};

Choice current_choice() { return per_process<Backends>().choose(requested_backend()); }

Driver* driver_with(int ordinal) {
    const Choice choice = current_choice();
    if (ordinal < 0 || ordinal >= choice.devices) {
        throw Error(fmt::format("There is no device {}: the back end has {}.", ordinal, choice.devices),
                    rocfft_status_invalid_arg_value);
    }
    return choice.driver;
}

}  // namespace

void choose_backend(std::optional<Backend> backend) {
    if (backend) per_process<Backends>().choose(backend);
    chosen_by_call = backend;
}

int device_count() { return current_choice().devices; }

std::shared_ptr<Device> current_device() {
    Driver* driver = current_choice().driver;
    return driver != nullptr ? per_process<Backends>().device(*driver, driver->current_context()) : cpu_device();
}

std::shared_ptr<Device> device_at(int ordinal) {
    Driver* driver = driver_with(ordinal);
    return driver != nullptr ? per_process<Backends>().device(*driver, driver->context_on(ordinal)) : cpu_device();
}

void make_current(int ordinal) {
    if (Driver* driver = driver_with(ordinal)) driver->make_current(ordinal);
}

void release_idle_resources() {
    for (const auto& device : per_process<Backends>().devices()) device->resources().keep_recent_kernels(0);
    release_compilers();
    close_stores();
}

}  // namespace splitfft
