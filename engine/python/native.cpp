// The module nqueens._native: the library's calls, with Python's plain types. The package around it
// gives them their signatures, and nqueens/_native.pyi declares what is here.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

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
                     std::optional<int> pieces, bool torus) {
  const Shape shape = torus ? Shape::kTorus : Shape::kFlat;
  return {n, squares_of(placed), squares_of(blocked), shape, piece, pieces};
}

RunOptions make_run(int threads, std::optional<double> timeout) {
  return {.threads = threads, .timeout_seconds = timeout};
}

Call::Pointer make_call(RunOptions run, Call::Work work, std::optional<std::size_t> backlog = {}) {
  return Call::Pointer(new Call(std::move(run), std::move(work), backlog));
}

Call::Pointer count_call(const Problem& problem, const RunOptions& options, By by, bool unique,
                         const std::string& journal) {
  return make_call(options, [=](const RunOptions& run, const Give& give) {
    const CountResult result =
        count(problem, {.run = run, .unique = unique, .journal = journal, .by = by});
    give(by == By::kNothing ? Result(result.count) : Result(result.counts));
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

Call::Pointer fault_call(const Problem& problem, const Pieces& pieces) {
  return make_call(RunOptions(), [=](const RunOptions& run, const Give& give) {
    if (const auto fault = Verifier(problem, run).fault(board_of(problem.n, pieces))) give(*fault);
  });
}

Call::Pointer approximate_call(const Problem& problem, const RunOptions& options,
                               std::uint64_t seed, std::optional<std::uint64_t> runs) {
  return make_call(options, [=](const RunOptions& run, const Give& give) {
    give(approximate(problem, {.run = run, .seed = seed, .runs = runs}));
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

  py::enum_<By>(module, "By")
      .value("NOTHING", By::kNothing)
      .value("COLUMN", By::kColumn)
      .value("SQUARE", By::kSquare);
  py::class_<Problem>(module, "Problem").def(py::init(&make_problem));
  py::class_<RunOptions>(module, "Run").def(py::init(&make_run));
  py::class_<Approximation>(module, "Approximation")
      .def_readonly("log10", &Approximation::log10)
      .def_readonly("log10_error", &Approximation::log10_error)
      .def_readonly("met_solution", &Approximation::met_solution)
      .def_readonly("runs", &Approximation::runs);
  py::class_<Call, Call::Pointer>(module, "Call")
      .def_property_readonly("process", &Call::process)
      .def("next_news", &next_news)
      .def("check", &Call::check)
      .def("stop", [](Call& call) { without_gil([&] { call.stop(); }); });

  module.def("count", &count_call);
  module.def("solutions", &list_call);
  module.def("solve", &solve_call);
  module.def("fault", &fault_call);
  module.def("approximate", &approximate_call);
  module.def("draw_board", &draw_board);
  module.def("heat_map", &heat_map);
}

}  // namespace
}  // namespace nqueens::python

PYBIND11_MODULE(_native, module) { nqueens::python::define(module); }
