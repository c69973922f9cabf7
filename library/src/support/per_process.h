// State that is safe at exit and after a fork.
#pragma once

#include <pthread.h>

#include <atomic>

namespace splitfft {

// The process's one T. It is never destroyed, because plans are used from static destructors. The child of a fork gets
// a new one, because threads that the child lacks may hold the old one's locks.
template <class T>
T& per_process() {
    struct Node {
        T value;
        Node* inherited = nullptr;  // only so that leak checkers see it
    };
    static constinit std::atomic<Node*> current = nullptr, abandoned = nullptr;
    if (Node* node = current.load()) return node->value;

    pthread_atfork(nullptr, nullptr, [] {
        if (Node* node = current.exchange(nullptr)) node->inherited = abandoned.exchange(node);
    });
    auto* made = new Node;
    Node* winner = nullptr;
    if (current.compare_exchange_strong(winner, made)) return made->value;
    delete made;
    return winner->value;
}

}  // namespace splitfft
