// The network of an MPI communicator. Each plan works on a duplicate, so that its messages meet no one else's.
#include <dlfcn.h>
#include <fmt/core.h>
#include <mpi.h>

#include <climits>
#include <numeric>

#include "distributed/network.h"
#include "support/environment.h"
#include "support/error.h"

namespace splitfft::distributed {
namespace {

void check(int status) {
    if (status == MPI_SUCCESS) return;
    char text[MPI_MAX_ERROR_STRING] = {};
    int length = 0;
    MPI_Error_string(status, text, &length);
    throw Error(fmt::format("MPI failed: {}", text));
}

// Plans may outlive MPI_Finalize, after which nothing may be freed.
bool is_running() {
    int initialized = 0, finalized = 0;
    MPI_Initialized(&initialized);
    MPI_Finalized(&finalized);
    return initialized != 0 && finalized == 0;
}

void require_running() {
    if (!is_running()) throw Error("MPI is not running: this call belongs between MPI_Init and MPI_Finalize.");
}

class MpiMessage final : public Message {
  public:
    MpiMessage(const Step& step, MPI_Comm communicator)
        : communicator_(communicator), peer_(step.peer), is_send_(step.kind == Step::Kind::send) {
        check(MPI_Type_contiguous(static_cast<int>(step.run_bytes), MPI_BYTE, &type_));
        for (const Loop& loop : step.loops) {
            MPI_Datatype inner = type_;
            check(MPI_Type_create_hvector(static_cast<int>(loop.count), 1, loop.from_pitch, inner, &type_));
            check(MPI_Type_free(&inner));
        }
        check(MPI_Type_commit(&type_));
    }
    MpiMessage(const MpiMessage&) = delete;
    ~MpiMessage() override {
        if (is_running()) MPI_Type_free(&type_);
    }

    void start(void* data) override {
        check(is_send_ ? MPI_Isend(data, 1, type_, peer_, 0, communicator_, &request_)
                       : MPI_Irecv(data, 1, type_, peer_, 0, communicator_, &request_));
    }
    void wait() override { check(MPI_Wait(&request_, MPI_STATUS_IGNORE)); }

  private:
    MPI_Comm communicator_;
    int peer_;
    bool is_send_;
    MPI_Datatype type_ = MPI_DATATYPE_NULL;
    MPI_Request request_ = MPI_REQUEST_NULL;
};

class MpiNetwork final : public Network {
  public:
    explicit MpiNetwork(MPI_Comm given) {
        require_running();
        check(MPI_Comm_dup(given, &communicator_));
        check(MPI_Comm_set_errhandler(communicator_, MPI_ERRORS_RETURN));
        check(MPI_Comm_rank(communicator_, &rank_));
        check(MPI_Comm_size(communicator_, &size_));
    }
    MpiNetwork(const MpiNetwork&) = delete;
    ~MpiNetwork() override {
        if (is_running()) MPI_Comm_free(&communicator_);
    }

    int rank() const override { return rank_; }

    // The standard has no way to ask. These are Open MPI's and MPICH's, and Cray's switch.
    bool reaches_memory_of(Backend backend) const override {
        if (backend == Backend::cpu) return true;
        const std::string told = environment("ROCFFT_MPI_GPU_AWARE");
        if (told == "0" || told == "1") return told == "1";
        if (!told.empty()) throw Error(fmt::format("ROCFFT_MPI_GPU_AWARE is '{}', but must be 0 or 1.", told));
        const auto affirms = [](const char* name) {
            const auto query = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, name));
            return query != nullptr && query() == 1;
        };
#ifdef CRAY_MPICH_VERSION
        if (environment("MPICH_GPU_SUPPORT_ENABLED") == "1") return true;
#endif
        if (backend == Backend::cuda) return affirms("MPIX_Query_cuda_support");
        return affirms("MPIX_Query_rocm_support") || affirms("MPIX_Query_hip_support");
    }

    std::unique_ptr<Message> prepare(const Step& step) override {
        return std::make_unique<MpiMessage>(step, communicator_);
    }

    int least(int value) override {
        require_running();
        check(MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_MIN, communicator_));
        return value;
    }

    std::string concatenate(std::string_view bytes) override {
        const int count = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
        std::vector<int> counts(size_), starts(size_);
        check(MPI_Allgather(&count, 1, MPI_INT, counts.data(), 1, MPI_INT, communicator_));
        const Index total = std::accumulate(counts.begin(), counts.end(), Index{0});
        if (total >= INT_MAX) throw Error("The ranks have too many bricks: a side's list must be shorter than 2 GiB.");
        std::exclusive_scan(counts.begin(), counts.end(), starts.begin(), 0);
        std::string all(total, '\0');
        check(MPI_Allgatherv(bytes.data(), count, MPI_BYTE, all.data(), counts.data(), starts.data(), MPI_BYTE,
                             communicator_));
        return all;
    }

  private:
    MPI_Comm communicator_ = MPI_COMM_NULL;
    int rank_ = 0, size_ = 1;
};

}  // namespace

NetworkMaker mpi_network(const void* communicator) {
    require_running();
    MPI_Comm given = *static_cast<const MPI_Comm*>(communicator);
    if (given == MPI_COMM_NULL) throw Error("The communicator is MPI_COMM_NULL.", rocfft_status_invalid_arg_value);
    int joins_two_groups = 0;
    check(MPI_Comm_test_inter(given, &joins_two_groups));
    if (joins_two_groups != 0)
        throw Error("The communicator is an intercommunicator: merge its groups first.",
                    rocfft_status_invalid_arg_value);
    return [given] { return std::make_unique<MpiNetwork>(given); };
}

}  // namespace splitfft::distributed
