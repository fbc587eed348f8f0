// The module nqueens._native: the library's calls, with Python's plain types. The package around it
// gives them their signatures, and nqueens/_native.pyi declares what is here.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "engine/base/words.hpp"
#include "engine/board/puzzle.hpp"
#include "engine/python/call.hpp"
#include "engine/python/lister.hpp"

namespace py = pybind11;

/// Python's C interface has no portable integer of 128 bits, so a count passes as two halves.
template <>
struct py::detail::type_caster<nqueens::Count> {
  PYBIND11_TYPE_CASTER(nqueens::Count, const_name("int"));

  bool load(handle source, bool /*convert*/) {
    const auto high = (source >> int_(64)).cast<std::uint64_t>();
    value = nqueens::Count{high} << 64 | (source & int_(UINT64_MAX)).cast<std::uint64_t>();
    return true;
  }

  static handle cast(nqueens::Count count, return_value_policy /*policy*/, handle /*parent*/) {
    const int_ high(static_cast<std::uint64_t>(count >> 64));
    return (high << int_(64) | int_(static_cast<std::uint64_t>(count))).release();
  }
};

namespace nqueens::python {
namespace {

using Give = Call::Give;
using Pieces = std::variant<std::vector<int>, Pairs>;
using Part = std::optional<std::pair<int, int>>;  ///< A shard, or the whole.

std::vector<Square> squares_of(const Pairs& pairs) {
  std::vector<Square> squares;
  for (const auto& [row, column] : pairs) squares.push_back({row, column});
  return squares;
}

Board board_of(int n, const Pieces& pieces) {
  const auto* columns = std::get_if<std::vector<int>>(&pieces);
  if (columns == nullptr) return make_board(n, squares_of(std::get<Pairs>(pieces)));
  return {columns->empty() ? n : static_cast<int>(columns->size()), *columns};
}

/// The problem decides between columns and squares, so that all its solutions have one form.
Result pieces_of(const Board& board, Family family) {
  if (family == Family::kRows) return board.columns;
  Pairs pairs;
  for (const Square square : pieces(board)) pairs.emplace_back(square.row, square.column);
  return pairs;
}

Problem make_problem(int n, const Pairs& placed, const Pairs& blocked, const std::string& piece,
                     std::optional<int> pieces, bool torus, bool cube, int pawns) {
  if (torus && cube) refuse("a board cannot be both a torus and a cube");
  Problem problem{n, squares_of(placed), squares_of(blocked), Shape::kFlat, piece, pieces, pawns};
  if (torus) problem.shape = Shape::kTorus;
  if (cube) problem.shape = Shape::kCube;
  return problem;
}

Problem domination(int n, bool is_independent) {
  return {.n = n, .goal = is_independent ? Goal::kIndependentDomination : Goal::kDomination};
}

CountOptions make_question(const std::string& by, int fewest_pieces, bool unique,
                           const std::string& symmetry, const std::string& method,
                           const std::string& plan, bool cross_check, bool double_check,
                           std::uint64_t seed, const std::string& journal) {
  using enum CountMethod;
  return {.method = named(method, "method", {kAuto, kTree, kSplit, kSearch}),
          .unique = unique,
          .double_check = double_check,
          .journal = journal,
          .plan = plan,
          .symmetry = named(symmetry, "symmetry", {Turn::kNone, Turn::kHalf, Turn::kQuarter}),
          .by = named(by, "by", {By::kNothing, By::kColumn, By::kSquare, By::kPieces}),
          .fewest_pieces = fewest_pieces,
          .cross_check = cross_check,
          .seed = seed};
}

RunOptions make_run(int threads, std::optional<double> timeout) {
  return {.threads = threads, .timeout_seconds = timeout};
}

Call::Pointer make_call(RunOptions run, Call::Work work, std::optional<std::size_t> backlog = {}) {
  return Call::Pointer(new Call(std::move(run), std::move(work), backlog));
}

/// For a call of the library that takes a count's options, and has one result.
template <class Function>
Call::Pointer question_call(const RunOptions& options, CountOptions question,
                            const Function& function) {
  return make_call(options, [=](const RunOptions& run, const Give& give) mutable {
    question.run = run;
    give(function(question));
  });
}

Call::Pointer count_call(const Problem& problem, const RunOptions& options,
                         const CountOptions& question, const Part& shard) {
  return question_call(options, question, [=](const CountOptions& all) {
    return shard ? record_of(count_shard(problem, {shard->first, shard->second}, all))
                 : record_of(count(problem, all));
  });
}

Call::Pointer estimate_call(const Problem& problem, const RunOptions& options,
                            const CountOptions& question, const Part& shard) {
  return question_call(options, question, [=](const CountOptions& all) {
    return record_of(shard ? estimate_shard(problem, {shard->first, shard->second}, all)
                           : estimate(problem, all));
  });
}

Call::Pointer status_call(const Words& files, const RunOptions& options) {
  return make_call(options, [=](const RunOptions& run, const Give& give) {
    for (const CountStatus& one : status({files.begin(), files.end()}, run)) give(record_of(one));
  });
}

Call::Pointer merge_call(const Words& files, const RunOptions& options) {
  return make_call(options, [=](const RunOptions& run, const Give& give) {
    give(record_of(merge({files.begin(), files.end()}, run)));
  });
}

Call::Pointer audit_call(const Words& files, const RunOptions& options, std::uint64_t size,
                         std::uint64_t seed, bool plain) {
  return make_call(options, [=](const RunOptions& run, const Give& give) {
    give(record_of(audit({files.begin(), files.end()}, {run, size, seed, plain})));
  });
}

Call::Pointer array_call(const Problem& problem, const RunOptions& options, bool unique) {
  return make_call(options, [=](const RunOptions& run, const Give& give) {
    give(Matrix{list_as_array(problem, {.run = run, .unique = unique}), problem.n});
  });
}

Call::Pointer sample_call(const Problem& problem, const RunOptions& options, std::uint64_t size,
                          std::uint64_t seed) {
  return make_call(options, [=](const RunOptions& run, const Give& give) {
    const SampleResult result = sample(problem, {run, size, seed});
    give(Record{{"exact", result.is_exact}});
    for (const Board& board : result.solutions) give(board.columns);
  });
}

Call::Pointer list_call(const Problem& problem, const RunOptions& options, bool unique) {
  constexpr int kWaitingPieces = 1 << 14;
  const Family family = Puzzle(problem).family();
  const auto work = [family, lister = Lister(problem, unique)](const RunOptions& run,
                                                               const Give& give) mutable {
    lister.run(run, [&](const Board& board) { return give(pieces_of(board, family)); });
  };
  return make_call(options, work, 1 + kWaitingPieces / (problem.n + 1));
}

Call::Pointer solve_call(const Problem& problem, const RunOptions& options, std::uint64_t seed) {
  return make_call(options, [=](const RunOptions& run, const Give& give) {
    const SolveResult result = solve(problem, {.run = run, .seed = seed});
    if (result.solution) give(pieces_of(*result.solution, Puzzle(problem).family()));
  });
}

/// Gives a text for each board, which is empty for a solution.
Call::Pointer faults_call(const Problem& problem, const std::vector<Pieces>& boards) {
  return make_call(RunOptions(), [=](const RunOptions& run, const Give& give) {
    const Verifier verifier(problem, run);
    for (const Pieces& pieces : boards) {
      if (!give(verifier.fault(board_of(problem.n, pieces)).value_or(""))) return;
    }
  });
}

Call::Pointer approximate_call(const Problem& problem, const RunOptions& options,
                               std::uint64_t seed, std::optional<std::uint64_t> runs) {
  return make_call(options, [=](const RunOptions& run, const Give& give) {
    give(record_of(approximate(problem, {.run = run, .seed = seed, .runs = runs})));
  });
}

std::string draw_board(int n, const Pieces& pieces, const Pairs& blocked,
                       const std::string& piece) {
  Board board = board_of(n, pieces);
  board.blocked = squares_of(blocked);
  board.letter = piece_letter(piece);
  return to_text(board, {.format = Format::kSvg});
}

/// When the interpreter has ended, taking the GIL back ends a daemon thread by unwinding it. That
/// must not start in a destructor, as it would with py::gil_scoped_release.
void without_gil(const std::function<void()>& work) {
  std::exception_ptr failure;
  PyThreadState* const state = PyEval_SaveThread();
  try {
    work();
  } catch (...) {
    failure = std::current_exception();
  }
  PyEval_RestoreThread(state);
  if (failure) std::rethrow_exception(failure);
}

py::object text_of(const char* message) {
  return py::module_::import("nqueens._messages").attr("reworded")(py::bytes(message));
}

py::tuple next_news(Call& call) {
  News news;
  without_gil([&] { news = call.next_news(); });
  py::list warnings;
  for (const std::string& warning : news.warnings) warnings.append(text_of(warning.c_str()));
  return py::make_tuple(std::move(news.results), warnings, news.fraction, news.is_last);
}

PyObject* exception_for(Failure failure) {
  switch (failure) {
    case Failure::kBadInput: return PyExc_ValueError;
    case Failure::kUnfinished: return PyExc_TimeoutError;
    case Failure::kSystem: return PyExc_OSError;
    default: return PyExc_RuntimeError;
  }
}

void translate(std::exception_ptr failure) {
  try {
    std::rethrow_exception(std::move(failure));
  } catch (const Error& error) {
    PyErr_SetObject(exception_for(error.failure()), text_of(error.what()).ptr());
  }
}

void define(py::module_& module) {
  Call::watch_for_forks();
  py::register_local_exception_translator(translate);
  module.attr("VERSION") = version();
  module.attr("MOST_PIECES") = kMostPieces;
  module.attr("FEWEST_PAWNS") = kFewestPawns;

  py::class_<Problem>(module, "Problem").def(py::init(&make_problem));
  py::class_<RunOptions>(module, "Run").def(py::init(&make_run));
  py::class_<CountOptions>(module, "Question").def(py::init(&make_question));
  py::class_<Matrix>(module, "Matrix", py::buffer_protocol()).def_buffer([](Matrix& matrix) {
    const py::ssize_t width = matrix.width;
    const py::ssize_t rows = width == 0 ? 1 : std::ssize(matrix.columns) / width;
    matrix.columns.reserve(1);  // An empty array needs an address too.
    return py::buffer_info(matrix.columns.data(), {rows, width}, {width, py::ssize_t{1}});
  });
  py::class_<Call, Call::Pointer>(module, "Call")
      .def_property_readonly("process", &Call::process)
      .def("next_news", &next_news)
      .def("check", &Call::check)
      .def("stop", [](Call& call) { without_gil([&] { call.stop(); }); });

  module.def("count", &count_call);
  module.def("solutions", &list_call);
  module.def("solve", &solve_call);
  module.def("faults", &faults_call);
  module.def("estimate", &estimate_call);
  module.def("status", &status_call);
  module.def("merge", &merge_call);
  module.def("audit", &audit_call);
  module.def("array", &array_call);
  module.def("sample", &sample_call);
  module.def("domination", &domination);
  module.def("approximate", &approximate_call);
  module.def("draw_board", &draw_board);
  module.def("heat_map", &heat_map);
}

}  // namespace
}  // namespace nqueens::python

PYBIND11_MODULE(_native, module) { nqueens::python::define(module); }
