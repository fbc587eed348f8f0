// The C interface, as a client of the C++ one.
#include <algorithm>
#include <array>
#include <new>

#include "nqueens/nqueens.h"
#include "nqueens/nqueens.hpp"

struct nqueens_context {
  nqueens::Problem problem;
  nqueens::RunOptions run;
  nqueens::Cancellation cancellation;
};

namespace {

using nqueens::Failure;

/// Fixed, so that reporting an error cannot fail.
thread_local std::array<char, 512> last_error{};

nqueens_status report(nqueens_status status, std::string_view message) noexcept {
  last_error[message.copy(last_error.data(), last_error.size() - 1)] = '\0';
  return status;
}

nqueens_status status_of(Failure failure) {
  switch (failure) {
    case Failure::kBadInput: return NQUEENS_BAD_INPUT;
    case Failure::kUnfinished: return NQUEENS_UNFINISHED;
    case Failure::kCancelled: return NQUEENS_CANCELLED;
    case Failure::kCheckFailed: return NQUEENS_CHECK_FAILED;
    default: return NQUEENS_SYSTEM_ERROR;
  }
}

/// `call` returns why the answer is no, if it is.
template <class Call>
nqueens_status guarded(bool has_pointers, const Call& call) noexcept {
  if (!has_pointers) return report(NQUEENS_BAD_INPUT, "a pointer is null");
  try {
    const std::optional<std::string> no = call();
    return no ? report(NQUEENS_NO, *no) : report(NQUEENS_OK, "");
  } catch (const nqueens::Error& error) {
    return report(status_of(error.failure()), error.what());
  } catch (const std::exception& error) {
    return report(NQUEENS_SYSTEM_ERROR, error.what());
  } catch (...) {
    return report(NQUEENS_SYSTEM_ERROR, "a callback threw an exception");
  }
}

void require(bool holds, const char* message) {
  if (!holds) throw nqueens::Error(Failure::kBadInput, message);
}

nqueens::Problem problem_of(const nqueens_context* context, int n) {
  nqueens::Problem problem = context == nullptr ? nqueens::Problem{} : context->problem;
  problem.n = n;
  return problem;
}

nqueens::RunOptions run_of(const nqueens_context* context) {
  if (context == nullptr) return {};
  if (context->cancellation.cancelled()) {
    throw nqueens::Error(Failure::kCancelled, "the context was cancelled");
  }
  return context->run;
}

nqueens_status count_into(const nqueens_context* context, int n, bool unique,
                          nqueens_total* total) {
  return guarded(total != nullptr, [&] {
    const nqueens::Count count =
        nqueens::count(problem_of(context, n), {.run = run_of(context), .unique = unique}).count;
    nqueens_total result{static_cast<uint64_t>(count), static_cast<uint64_t>(count >> 64), {}};
    nqueens::to_string(count).copy(result.decimal, sizeof result.decimal - 1);
    *total = result;
    return std::nullopt;
  });
}

nqueens_status add_square(nqueens_context* context,
                          std::vector<nqueens::Square> nqueens::Problem::* list, int row,
                          int column) {
  return guarded(context != nullptr, [&] {
    require(row >= 0 && column >= 0, "rows and columns count from 0");
    (context->problem.*list).push_back({row, column});
    return std::nullopt;
  });
}

}  // namespace

nqueens_context* nqueens_context_new() {
  auto* context = new (std::nothrow) nqueens_context;
  if (context != nullptr) context->run.cancellation = &context->cancellation;
  return context;
}

void nqueens_context_free(nqueens_context* context) { delete context; }

nqueens_status nqueens_set_threads(nqueens_context* context, int threads) {
  return guarded(context != nullptr, [&] {
    require(threads >= 0 && threads <= nqueens::kMaxThreads,
            "the number of threads is out of range");
    context->run.threads = threads;
    return std::nullopt;
  });
}

nqueens_status nqueens_set_timeout(nqueens_context* context, double seconds) {
  return guarded(context != nullptr, [&] {
    require(seconds >= 0, "the timeout must not be negative");
    context->run.timeout_seconds = seconds;
    return std::nullopt;
  });
}

nqueens_status nqueens_place(nqueens_context* context, int row, int column) {
  return add_square(context, &nqueens::Problem::placed, row, column);
}

nqueens_status nqueens_block(nqueens_context* context, int row, int column) {
  return add_square(context, &nqueens::Problem::blocked, row, column);
}

void nqueens_cancel(nqueens_context* context) {
  if (context != nullptr) context->cancellation.cancel();
}

nqueens_status nqueens_count(const nqueens_context* context, int n, nqueens_total* total) {
  return count_into(context, n, false, total);
}

nqueens_status nqueens_count_unique(const nqueens_context* context, int n, nqueens_total* total) {
  return count_into(context, n, true, total);
}

nqueens_status nqueens_list(const nqueens_context* context, int n, nqueens_visitor visit,
                            void* user_data) {
  return guarded(visit != nullptr, [&] {
    const auto pass_on = [&](const nqueens::Board& board) {
      return visit(board.columns.data(), n, user_data) == 0;
    };
    nqueens::list(problem_of(context, n), pass_on, {.run = run_of(context)});
    return std::nullopt;
  });
}

nqueens_status nqueens_solve(const nqueens_context* context, int n, int* columns) {
  return guarded(columns != nullptr || n <= 0, [&]() -> std::optional<std::string> {
    const auto solution = nqueens::solve(problem_of(context, n), {.run = run_of(context)}).solution;
    if (!solution) return "there is no solution";
    std::ranges::copy(solution->columns, columns);
    return std::nullopt;
  });
}

nqueens_status nqueens_verify(const nqueens_context* context, int n, const int* columns) {
  return guarded(columns != nullptr || n <= 0, [&] {
    const nqueens::Verifier verifier(problem_of(context, n), run_of(context));
    return verifier.fault({n, std::vector<int>(columns, columns + n)});
  });
}

const char* nqueens_last_error() { return last_error.data(); }

const char* nqueens_version() { return nqueens::version(); }
