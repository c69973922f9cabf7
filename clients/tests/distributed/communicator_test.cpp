// The library's manners towards the program's MPI, from before it starts until after it ends. It takes two ranks.
#include <gmock/gmock.h>
#include <mpi.h>

#include <rocfft/rocfft.hpp>

namespace {

using testing::HasSubstr;

// Nothing if the call succeeded.
std::string sentence_of(rocfft_status status) { return status == rocfft_status_success ? "" : rocfft_ext_last_error(); }

// Each rank holds one of the two points, so each sends the other a message.
class TwoPoints {
  public:
    std::string set_comm(MPI_Comm communicator) const {
        return sentence_of(rocfft_plan_description_set_comm(description_.get(), rocfft_comm_mpi, &communicator));
    }

    void add_bricks(std::size_t rank) const {
        const std::size_t lower[] = {rank, 0}, upper[] = {rank + 1, 1}, strides[] = {1, 1};
        const auto field = rocfft::create<rocfft::FieldHandle>(rocfft_field_create);
        const auto brick = rocfft::create<rocfft::BrickHandle>(rocfft_brick_create, lower, upper, strides, 2, 0);
        rocfft::check(rocfft_field_add_brick(field.get(), brick.get()));
        rocfft::check(rocfft_plan_description_add_infield(description_.get(), field.get()));
        rocfft::check(rocfft_plan_description_add_outfield(description_.get(), field.get()));
    }

    std::string plan(rocfft::PlanHandle& handle) const {
        const std::size_t length = 2;
        rocfft_plan made = nullptr;
        const rocfft_status status =
            rocfft_plan_create(&made, rocfft_placement_inplace, rocfft_transform_type_complex_forward,
                               rocfft_precision_double, 1, &length, 1, description_.get());
        handle.reset(made);
        return sentence_of(status);
    }

  private:
    rocfft::DescriptionHandle description_ = rocfft::create<rocfft::DescriptionHandle>(rocfft_plan_description_create);
};

TEST(Communicator, FromBeforeInitUntilAfterFinalize) {
    const TwoPoints transform;
    EXPECT_THAT(transform.set_comm(MPI_COMM_WORLD), HasSubstr("MPI is not running"));
    MPI_Init(nullptr, nullptr);
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    transform.add_bricks(rank);

    EXPECT_THAT(transform.set_comm(MPI_COMM_NULL), HasSubstr("MPI_COMM_NULL"));
    MPI_Comm bridge = MPI_COMM_NULL;
    MPI_Intercomm_create(MPI_COMM_SELF, 0, MPI_COMM_WORLD, 1 - rank, 0, &bridge);
    EXPECT_THAT(transform.set_comm(bridge), HasSubstr("intercommunicator"));
    MPI_Comm_free(&bridge);

    // A receive that matches anything must not catch the library's messages.
    int received = -1;
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Irecv(&received, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
    static rocfft::PlanHandle destroyed_at_exit;
    EXPECT_EQ(transform.set_comm(MPI_COMM_WORLD), "");
    EXPECT_EQ(transform.plan(destroyed_at_exit), "");
    std::complex<double> value = rank == 0 ? 5 : 3;
    void* buffer = &value;
    EXPECT_EQ(sentence_of(rocfft_execute(destroyed_at_exit.get(), &buffer, nullptr, nullptr)), "");
    EXPECT_EQ(value, rank == 0 ? 8.0 : 2.0);
    MPI_Send(&rank, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    EXPECT_EQ(received, 1 - rank);

    MPI_Finalize();
    EXPECT_THAT(sentence_of(rocfft_execute(destroyed_at_exit.get(), &buffer, nullptr, nullptr)),
                HasSubstr("MPI is not running"));
    rocfft::PlanHandle too_late;
    EXPECT_THAT(transform.plan(too_late), HasSubstr("MPI is not running"));
}

}  // namespace
