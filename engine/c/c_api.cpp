// The C interface, as a client of the C++ one.
#include <algorithm>
#include <array>
#include <new>

#include "engine/base/path.hpp"
#include "engine/base/words.hpp"
#include "engine/planner/frozen/table.hpp"
#include "nqueens/nqueens.h"
#include "nqueens/nqueens.hpp"

struct nqueens_context {
  nqueens::Problem problem;
  nqueens::CountOptions options;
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
  return context->options.run;
}

nqueens_status count_into(const nqueens_context* context, int n, bool unique,
                          nqueens_total* total) {
  return guarded(total != nullptr, [&] {
    nqueens::CountOptions options = context == nullptr ? nqueens::CountOptions{} : context->options;
    options.run = run_of(context);
    options.unique = unique;
    const nqueens::Count count = nqueens::count(problem_of(context, n), options).count;
    nqueens_total result{static_cast<uint64_t>(count), static_cast<uint64_t>(count >> 64), {}};
    nqueens::to_string(count).copy(result.decimal, sizeof result.decimal - 1);
    *total = result;
    return std::nullopt;
  });
}

/// `change` throws before it changes anything, if it must refuse.
template <class Change>
nqueens_status set(nqueens_context* context, const Change& change) {
  return guarded(context != nullptr, [&] {
    change();
    return std::nullopt;
  });
}

nqueens_status add_square(nqueens_context* context,
                          std::vector<nqueens::Square> nqueens::Problem::* list, int row,
                          int column) {
  return set(context, [&] {
    require(row >= 0 && column >= 0, "rows and columns count from 0");
    (context->problem.*list).push_back({row, column});
  });
}

}  // namespace

nqueens_context* nqueens_context_new() {
  auto* context = new (std::nothrow) nqueens_context;
  if (context != nullptr) context->options.run.cancellation = &context->cancellation;
  return context;
}

void nqueens_context_free(nqueens_context* context) { delete context; }

nqueens_status nqueens_set_threads(nqueens_context* context, int threads) {
  return set(context, [&] {
    require(threads >= 0 && threads <= nqueens::kMaxThreads,
            "the number of threads is out of range");
    context->options.run.threads = threads;
  });
}

nqueens_status nqueens_set_timeout(nqueens_context* context, double seconds) {
  return set(context, [&] {
    require(seconds >= 0, "the timeout must not be negative");
    context->options.run.timeout_seconds = seconds;
  });
}

nqueens_status nqueens_set_method(nqueens_context* context, const char* method) {
  return set(context, [&] {
    using enum nqueens::CountMethod;
    context->options.method = nqueens::named(method == nullptr ? "auto" : method, "the method",
                                             {kAuto, kTree, kSplit, kSearch});
  });
}

nqueens_status nqueens_set_plan(nqueens_context* context, const char* plan) {
  return set(context,
             [&] { context->options.plan = plan == nullptr ? "" : nqueens::row_named(plan).name; });
}

nqueens_status nqueens_set_isa(nqueens_context* context, const char* isa) {
  return set(context,
             [&] { context->options.run.isa = isa == nullptr ? "" : nqueens::chosen_isa(isa); });
}

nqueens_status nqueens_set_journal(nqueens_context* context, const char* path) {
  return set(context, [&] {
    require(path == nullptr || *path != '\0', "a journal's name must not be empty");
    context->options.journal = nqueens::path_named(path == nullptr ? "" : path);
  });
}

// Both kinds of name are string literals, so they end in a null.
const char* nqueens_plan_name(size_t index) {
  const auto rows = nqueens::plan_rows();
  return index < rows.size() ? rows[index].name.data() : nullptr;
}

const char* nqueens_isa_name(size_t index) {
  const auto sets = nqueens::kernels::supported();
  return index < sets.size() ? sets[index].isa.data() : nullptr;
}

nqueens_status nqueens_set_progress(nqueens_context* context, nqueens_progress_handler handler,
                                    void* user_data) {
  return set(context, [&] {
    context->options.run.on_progress = nullptr;
    if (handler == nullptr) return;
    context->options.run.on_progress = [=](const nqueens::Progress& now) {
      if (handler(now.fraction, now.seconds, now.seconds_left.value_or(-1), user_data) != 0) {
        nqueens::fail(Failure::kCancelled, "the progress handler stopped the call");
      }
    };
  });
}

nqueens_status nqueens_set_warnings(nqueens_context* context, nqueens_warning_handler handler,
                                    void* user_data) {
  return set(context, [&] {
    context->options.run.on_warning = nullptr;
    if (handler == nullptr) return;
    context->options.run.on_warning = [=](const std::string& message) {
      handler(message.c_str(), user_data);
    };
  });
}

nqueens_status nqueens_place(nqueens_context* context, int row, int column) {
  return add_square(context, &nqueens::Problem::placed, row, column);
}

nqueens_status nqueens_block(nqueens_context* context, int row, int column) {
  return add_square(context, &nqueens::Problem::blocked, row, column);
}

nqueens_status nqueens_clear_conditions(nqueens_context* context) {
  return set(context, [&] { context->problem = {}; });
}

nqueens_status nqueens_clear_cancel(nqueens_context* context) {
  return set(context, [&] { context->cancellation.reset(); });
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
