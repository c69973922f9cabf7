// What the library and rocfft_rtc_helper say to each other over a socket: a request, then its reply, and so on.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "rtc/compile_request.h"

namespace splitfft {

// The helper's one argument.
inline constexpr const char* helper_protocol = "--protocol=1";

struct CompileReply {
    enum class Outcome { code, failure, unavailable };
    Outcome outcome = Outcome::code;
    std::string bytes;  // the code or the message
};

// Nothing here relies on the end of the stream, because a forked child may hold a copy of either end. Instead
// `keep_waiting` is asked ten times a second. Each call fails if it says no, or if the other end has gone.
class HelperSocket {
  public:
    HelperSocket(int socket, std::function<bool()> keep_waiting)
        : socket_(socket), keep_waiting_(std::move(keep_waiting)) {}

    bool send(const CompileRequest& request) const;
    bool send(const CompileReply& reply) const;
    std::optional<CompileRequest> receive_request() const;
    std::optional<CompileReply> receive_reply() const;

  private:
    using Fields = std::vector<std::string>;
    enum class Direction { in, out };

    bool transfer(Direction direction, char* bytes, std::size_t count) const;
    bool send_fields(const Fields& fields) const;
    Fields receive_fields() const;

    int socket_;
    std::function<bool()> keep_waiting_;
};

}  // namespace splitfft
