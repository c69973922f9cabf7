#include "rtc/helper_protocol.h"

#include <poll.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstdint>

namespace splitfft {
namespace {

// A message is its fields, each after its size, and then this in place of a size.
constexpr std::uint32_t end_of_message = 0xffffffff;
constexpr std::uint32_t largest_field = 1 << 28;

}  // namespace

bool HelperSocket::transfer(Direction direction, char* bytes, std::size_t count) const {
    const bool out = direction == Direction::out;
    while (count > 0) {
        const ssize_t done = out ? ::send(socket_, bytes, count, MSG_DONTWAIT | MSG_NOSIGNAL)
                                 : recv(socket_, bytes, count, MSG_DONTWAIT);
        if (done > 0) {
            bytes += done;
            count -= done;
            continue;
        }
        if (done == 0 || (errno != EAGAIN && errno != EINTR)) return false;
        pollfd request{socket_, static_cast<short>(out ? POLLOUT : POLLIN), 0};
        if (poll(&request, 1, 100) <= 0 && !keep_waiting_()) return false;
    }
    return true;
}

bool HelperSocket::send_fields(const Fields& fields) const {
    std::string message;
    const auto add_size = [&](std::uint32_t size) { message.append(reinterpret_cast<char*>(&size), sizeof size); };
    for (const std::string& field : fields) {
        if (field.size() > largest_field) throw Error("the text is longer than 256 MiB");
        add_size(field.size());
        message += field;
    }
    add_size(end_of_message);
    return transfer(Direction::out, message.data(), message.size());
}

HelperSocket::Fields HelperSocket::receive_fields() const {
    Fields fields;
    for (std::uint32_t size = 0; transfer(Direction::in, reinterpret_cast<char*>(&size), sizeof size);) {
        if (size == end_of_message) return fields;
        if (size > largest_field || !transfer(Direction::in, fields.emplace_back(size, '\0').data(), size)) break;
    }
    return {};
}

bool HelperSocket::send(const CompileRequest& request) const {
    Fields fields{{static_cast<char>(request.compiler.kind), static_cast<char>(request.has_user_text)},
                  request.target,
                  request.source};
    fields.insert(fields.end(), request.compiler.candidates.begin(), request.compiler.candidates.end());
    return send_fields(fields);
}

std::optional<CompileRequest> HelperSocket::receive_request() const {
    const Fields fields = receive_fields();
    if (fields.size() < 3 || fields[0].size() != 2) return std::nullopt;
    return CompileRequest{.compiler = {static_cast<CompilerKind>(fields[0][0]), {fields.begin() + 3, fields.end()}},
                          .target = fields[1],
                          .source = fields[2],
                          .has_user_text = fields[0][1] != 0};
}

bool HelperSocket::send(const CompileReply& reply) const {
    return send_fields({std::string(1, static_cast<char>(reply.outcome)), reply.bytes});
}

std::optional<CompileReply> HelperSocket::receive_reply() const {
    const Fields fields = receive_fields();
    if (fields.size() != 2) return std::nullopt;
    return CompileReply{static_cast<CompileReply::Outcome>(fields[0][0]), fields[1]};
}

}  // namespace splitfft
