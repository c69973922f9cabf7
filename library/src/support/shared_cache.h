// Values that are made once, however many threads ask, and shared for as long as they are in use.
#pragma once

#include <cstddef>
#include <future>
#include <map>
#include <memory>
#include <mutex>

namespace splitfft {

template <class Key, class Value>
class SharedCache {
  public:
    using Pointer = std::shared_ptr<const Value>;

    // Null if there is none, or none yet.
    Pointer find(const Key& key) {
        const std::lock_guard lock(mutex_);
        return live(key);
    }

    // Those who ask while `make` runs share its result or its exception.
    template <class Make>
    Pointer get(const Key& key, const Make& make) {
        std::unique_lock lock(mutex_);
        if (Pointer value = live(key)) return value;
        if (const auto other = making_.find(key); other != making_.end()) {
            const std::shared_future<Pointer> result = other->second;
            lock.unlock();
            return result.get();
        }
        std::promise<Pointer> promise;
        making_.emplace(key, promise.get_future());
        lock.unlock();
        Pointer value;
        try {
            value = make();
        } catch (...) {
            lock.lock();
            making_.erase(key);
            promise.set_exception(std::current_exception());
            throw;
        }
        lock.lock();
        making_.erase(key);
        promise.set_value(value);
        forget_expired();
        known_[key] = value;
        return value;
    }

  private:
    Pointer live(const Key& key) const {
        const auto found = known_.find(key);
        return found == known_.end() ? nullptr : found->second.lock();
    }

    void forget_expired() {
        if (known_.size() < next_sweep_) return;
        std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
        next_sweep_ = 2 * known_.size() + 16;
    }

    std::size_t next_sweep_ = 0;
    std::mutex mutex_;
    std::map<Key, std::weak_ptr<const Value>> known_;
    std::map<Key, std::shared_future<Pointer>> making_;
};

}  // namespace splitfft
