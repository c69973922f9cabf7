// Values that are made once, however many threads ask, and shared for as long as they are in use.
#pragma once

#include <algorithm>
#include <cstddef>
#include <future>
#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace splitfft {

template <class Key, class Value>
class SharedCache {
  public:
    using Pointer = std::shared_ptr<const Value>;

    // The `kept` values most lately asked for stay even when nobody uses them.
    explicit SharedCache(std::size_t kept = 0) : kept_(kept) {}

    // Null if there is none, or none yet.
    Pointer find(const Key& key) {
        Pointer evicted;
        const std::lock_guard lock(mutex_);
        return use(key, evicted);
    }

    // Those who ask while `make` runs share its result or its exception.
    template <class Make>
    Pointer get(const Key& key, const Make& make) {
        Pointer evicted;
        std::unique_lock lock(mutex_);
        if (Pointer value = use(key, evicted)) return value;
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
        return use(key, evicted);
    }

    void release_unused() {
        std::list<Pointer> released;
        const std::lock_guard lock(mutex_);
        released.swap(recent_);
    }

  private:
    // The caller destroys `evicted` after unlocking, because that may wait for a device.
    Pointer use(const Key& key, Pointer& evicted) {
        const auto found = known_.find(key);
        Pointer value = found == known_.end() ? nullptr : found->second.lock();
        if (!value) return value;
        recent_.remove(value);
        recent_.push_front(value);
        if (recent_.size() > kept_) {
            evicted = std::move(recent_.back());
            recent_.pop_back();
        }
        return value;
    }

    void forget_expired() {
        if (known_.size() < next_sweep_) return;
        std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
        next_sweep_ = 2 * known_.size() + 16;
    }

    std::size_t kept_, next_sweep_ = 0;
    std::mutex mutex_;
    std::map<Key, std::weak_ptr<const Value>> known_;
    std::map<Key, std::shared_future<Pointer>> making_;
    std::list<Pointer> recent_;
};

}  // namespace splitfft
