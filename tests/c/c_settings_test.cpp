// What a context of the C interface can be set to.
#include <cmath>
#include <memory>

#include "nqueens/nqueens.h"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("c");

struct WithContext {
  std::unique_ptr<nqueens_context, void (*)(nqueens_context*)> owner{nqueens_context_new(),
                                                                     nqueens_context_free};
  nqueens_context* context = owner.get();
  nqueens_total total{};

  /// The count, or else the error.
  std::string counted(int n) {
    return nqueens_count(context, n, &total) == NQUEENS_OK ? total.decimal : nqueens_last_error();
  }
};

bool mentions(std::string_view text, std::string_view words) {
  return text.find(words) != std::string_view::npos;
}

TEST_CASE_FIXTURE(WithContext, "a C count uses its method, plan, instruction set and journal") {
  const Folder folder;
  const std::string journal = (folder / "ten.journal").string();
  REQUIRE(nqueens_set_journal(context, journal.c_str()) == NQUEENS_OK);
  REQUIRE(nqueens_set_isa(context, "scalar") == NQUEENS_OK);
  REQUIRE(nqueens_set_plan(context, "split/1") == NQUEENS_OK);
  CHECK(counted(10) == "724");
  CHECK(merge({journal}).plan == "split/1");
  CHECK(mentions(contents(journal), "scalar"));
  CHECK(nqueens_count(context, 9, &total) == NQUEENS_BAD_INPUT);

  REQUIRE(nqueens_set_journal(context, nullptr) == NQUEENS_OK);
  CHECK(counted(9) == "352");
  REQUIRE(nqueens_set_method(context, "tree") == NQUEENS_OK);
  CHECK(mentions(counted(9), "split/1"));
  REQUIRE(nqueens_set_plan(context, nullptr) == NQUEENS_OK);
  REQUIRE(nqueens_set_journal(context, (folder / "nine.journal").string().c_str()) == NQUEENS_OK);
  CHECK(counted(9) == "352");
  CHECK(merge({folder / "nine.journal"}).method == CountMethod::kTree);
}

TEST_CASE_FIXTURE(WithContext,
                  "the C interface lists the names that it takes, and refuses others") {
  const auto names_from = [](const char* (*name_at)(size_t)) {
    std::vector<std::string> names;
    while (const char* name = name_at(names.size())) names.emplace_back(name);
    return names;
  };
  CHECK(names_from(nqueens_plan_name) == plan_names());
  CHECK(names_from(nqueens_isa_name) == this_machine().isas);
  for (const auto set : {nqueens_set_isa, nqueens_set_method, nqueens_set_plan}) {
    CHECK(set(context, "fastest") == NQUEENS_BAD_INPUT);
    CHECK(mentions(nqueens_last_error(), "'fastest'"));
    CHECK(counted(8) == "92");
    CHECK(set(context, nullptr) == NQUEENS_OK);
    CHECK(set(nullptr, nullptr) == NQUEENS_BAD_INPUT);
  }
  CHECK(nqueens_set_journal(context, "") == NQUEENS_BAD_INPUT);
}

TEST_CASE_FIXTURE(WithContext, "a C context can drop its conditions, its cancel and its timeout") {
  REQUIRE(nqueens_place(context, 0, 0) == NQUEENS_OK);
  REQUIRE(nqueens_block(context, 1, 4) == NQUEENS_OK);
  nqueens_cancel(context);
  CHECK(nqueens_count(context, 8, &total) == NQUEENS_CANCELLED);
  REQUIRE(nqueens_clear_cancel(context) == NQUEENS_OK);
  CHECK(counted(8) == "3");
  REQUIRE(nqueens_clear_conditions(context) == NQUEENS_OK);
  REQUIRE(nqueens_set_timeout(context, 0) == NQUEENS_OK);
  CHECK(nqueens_count(context, 20, &total) == NQUEENS_UNFINISHED);
  REQUIRE(nqueens_set_timeout(context, INFINITY) == NQUEENS_OK);
  CHECK(counted(8) == "92");
}

TEST_CASE_FIXTURE(WithContext, "a C handler sees the progress, and can stop one call") {
  const auto stop = [](double fraction, double seconds, double /*seconds_left*/, void* is_sane) {
    *static_cast<bool*>(is_sane) = fraction >= 0 && fraction < 0.1 && seconds >= 0.1;
    return 1;
  };
  bool is_sane = false;
  REQUIRE(nqueens_set_method(context, "tree") == NQUEENS_OK);
  REQUIRE(nqueens_set_progress(context, stop, &is_sane) == NQUEENS_OK);
  CHECK(nqueens_count(context, 24, &total) == NQUEENS_CANCELLED);
  CHECK(is_sane);
  REQUIRE(nqueens_set_progress(context, nullptr, nullptr) == NQUEENS_OK);
  REQUIRE(nqueens_set_timeout(context, 0.2) == NQUEENS_OK);
  CHECK(nqueens_count(context, 24, &total) == NQUEENS_UNFINISHED);
}

TEST_CASE_FIXTURE(WithContext, "a C handler gets the warnings") {
  const auto keep = [](const char* message, void* text) {
    *static_cast<std::string*>(text) += message;
  };
  std::string warnings;
  REQUIRE(nqueens_set_warnings(context, keep, &warnings) == NQUEENS_OK);
  nqueens_place(context, 0, 0);
  nqueens_place(context, 1, 1);
  CHECK(counted(8) == "0");
  CHECK(mentions(warnings, "attack"));
}

TEST_CASE("the version's macros agree") {
  const std::string major = std::to_string(NQUEENS_VERSION_MAJOR);
  const std::string minor = std::to_string(NQUEENS_VERSION_MINOR);
  CHECK(nqueens_version() == major + "." + minor + "." + std::to_string(NQUEENS_VERSION_PATCH));
  CHECK(NQUEENS_ABI == "v" + major + "_" + minor);
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
