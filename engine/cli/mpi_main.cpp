// nqueens-mpi: the same program, with its ranks joined by MPI. Any MPI error ends the whole job,
// which is MPI's default, and the journal then resumes it.
#include <mpi.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <limits>
#include <list>

#include "engine/cli/console.hpp"
#include "engine/cli/program.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::cli {
namespace {

class MpiCluster final : public Cluster {
 public:
  MpiCluster() {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }

  /// It never waits: two ranks that both blocked in a send would do so for ever.
  void send(const Message& message) override {
    Sending& sending = sendings_.emplace_back(Sending{message.words, MPI_REQUEST_NULL});
    MPI_Isend(sending.words.data(), static_cast<int>(sending.words.size()), MPI_UINT64_T,
              message.rank, 0, MPI_COMM_WORLD, &sending.request);
    forget_sent();  // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): MPI_Test ends the request.
  }

  std::optional<Message> receive() override {
    int is_waiting = 0;
    MPI_Status status;
    // The first probe may only make progress, so that the second finds the message.
    for (int probes = 0; probes < 2 && is_waiting == 0; ++probes) {
      MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &is_waiting, &status);
    }
    if (is_waiting == 0) return std::nullopt;
    int count = 0;
    MPI_Get_count(&status, MPI_UINT64_T, &count);
    Message message{status.MPI_SOURCE, std::vector<std::uint64_t>(count)};
    MPI_Recv(message.words.data(), count, MPI_UINT64_T, message.rank, 0, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return message;
  }

  void finish_sending() {
    while (!sendings_.empty()) forget_sent();
  }

 private:
  struct Sending {
    std::vector<std::uint64_t> words;
    MPI_Request request;
  };

  void forget_sent() {
    for (int is_sent = 1; !sendings_.empty() && is_sent != 0;) {
      MPI_Test(&sendings_.front().request, &is_sent, MPI_STATUS_IGNORE);
      if (is_sent != 0) sendings_.pop_front();
    }
  }

  int rank_ = 0;
  int size_ = 1;
  std::list<Sending> sendings_;
};

void broadcast(std::string& text) {
  std::uint64_t size = text.size();
  MPI_Bcast(&size, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
  text.resize(size);
  static_assert(kMaxTextBytes <= std::numeric_limits<int>::max());
  MPI_Bcast(text.data(), static_cast<int>(size), MPI_CHAR, 0, MPI_COMM_WORLD);
}

/// Ranks on one machine share out the CPUs that their masks have in common. Rank 0 says so if the
/// launcher has bound them to fewer than it has itself.
int threads_for_rank(int rank) {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int neighbours = 0;
  MPI_Comm_size(machine, &neighbours);
  cpu_set_t own{};
  sched_getaffinity(0, sizeof own, &own);
  std::vector<cpu_set_t> masks(neighbours);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, masks.data(), sizeof own, MPI_BYTE, machine);
  MPI_Comm_free(&machine);

  cpu_set_t used{};
  int sharers = 0;
  for (const cpu_set_t& mask : masks) {
    cpu_set_t common{};
    CPU_AND(&common, &own, &mask);
    CPU_OR(&used, &used, &mask);
    sharers += CPU_COUNT(&common) > 0 ? 1 : 0;
  }
  cpu_set_t offered{};
  sched_getaffinity(getppid(), sizeof offered, &offered);
  if (rank == 0 && CPU_COUNT(&used) > 0 && CPU_COUNT(&used) < CPU_COUNT(&offered)) {
    Console().note(
        fmt::format("the ranks on this machine are bound to {} of its {} CPUs; mpirun --bind-to "
                    "none frees them",
                    CPU_COUNT(&used), CPU_COUNT(&offered)));
  }
  return std::max(1, this_machine().threads / std::max(sharers, 1));
}

}  // namespace
}  // namespace nqueens::cli

int main(int argc, char** argv) {
  using namespace nqueens::cli;
  int support = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &support);
  if (support < MPI_THREAD_SERIALIZED) {
    Console().note("this MPI library cannot be called from several threads");
    MPI_Abort(MPI_COMM_WORLD, kFailed);
  }
  MpiCluster cluster;
  const Ranks ranks{cluster, threads_for_rank(cluster.rank()), broadcast};
  const int code = run_program({argv, argv + argc}, &ranks);
  if (code != kDone && cluster.size() > 1) MPI_Abort(MPI_COMM_WORLD, code);
  cluster.finish_sending();
  MPI_Finalize();
  return code;
}
