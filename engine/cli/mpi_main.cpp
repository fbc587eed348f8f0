// nqueens-mpi: the same program, with its ranks joined by MPI. Any MPI error ends the whole job,
// which is MPI's default, and the journal then resumes it.
#include <mpi.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <list>
#include <set>

#include "engine/cli/program.hpp"
#include "engine/system/cpus.hpp"
#include "engine/system/limits.hpp"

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

/// Gives every rank of `group` the items of rank `root`. They take at most 1 GiB, the limit of a
/// text, so their size fits the int that MPI counts in.
template <class Items>
void broadcast(Items& items, int root, MPI_Comm group) {
  std::uint64_t size = items.size();
  MPI_Bcast(&size, 1, MPI_UINT64_T, root, group);
  items.resize(size);
  MPI_Bcast(items.data(), static_cast<int>(size * sizeof items[0]), MPI_BYTE, root, group);
}

/// The CPUs that each rank on this machine may use.
std::vector<std::vector<int>> cpus_of_neighbours(const std::vector<int>& own) {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int neighbours = 0;
  MPI_Comm_size(machine, &neighbours);
  std::vector<std::vector<int>> lists(neighbours, own);
  for (int neighbour = 0; neighbour < neighbours; ++neighbour) {
    broadcast(lists[neighbour], neighbour, machine);
  }
  MPI_Comm_free(&machine);
  return lists;
}

/// Ranks on one machine share out the CPUs that their masks have in common. Rank 0 says so if the
/// launcher has bound them to fewer than it has itself.
int threads_for_rank(int rank) {
  const std::vector<int> own = allowed_cpus();
  std::set<int> used;
  int sharers = 0;
  for (const std::vector<int>& cpus : cpus_of_neighbours(own)) {
    used.insert(cpus.begin(), cpus.end());
    sharers += std::ranges::find_first_of(cpus, own) != cpus.end() ? 1 : 0;
  }
  const std::size_t offered = allowed_cpus(getppid()).size();
  if (rank == 0 && used.size() < offered) {
    std::fprintf(stderr,
                 "nqueens: the ranks on this machine are bound to %zu of its %zu CPUs; mpirun "
                 "--bind-to none frees them\n",
                 used.size(), offered);
  }
  return std::max(1, default_threads() / std::max(sharers, 1));
}

}  // namespace
}  // namespace nqueens::cli

int main(int argc, char** argv) {
  using namespace nqueens::cli;
  int support = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &support);
  if (support < MPI_THREAD_SERIALIZED) {
    std::fputs("nqueens: this MPI library cannot be called from several threads\n", stderr);
    MPI_Abort(MPI_COMM_WORLD, kFailed);
  }
  MpiCluster cluster;
  const Ranks ranks{cluster, threads_for_rank(cluster.rank()),
                    [](std::string& text) { broadcast(text, 0, MPI_COMM_WORLD); }};
  const int code = run_program({argv, argv + argc}, &ranks);
  if (code != kDone && cluster.size() > 1) MPI_Abort(MPI_COMM_WORLD, code);
  cluster.finish_sending();
  MPI_Finalize();
  return code;
}
