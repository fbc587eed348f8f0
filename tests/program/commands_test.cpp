#include <nlohmann/json.hpp>

#include "tests/program/shell.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("program");

TEST_CASE("results go to stdout, alone") {
  const Shell shell;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"nqueens 8 2>&1", "92\n"},
      {"nqueens 0", "1\n"},
      {"nqueens -t 3 --isa scalar 8", "92\n"},
      {"nqueens --threads 1 count 8 --method split --double-check", "92\n"},
      {"nqueens count 2..4", "2\t0\n3\t0\n4\t2\n"},
      {"nqueens count 8 --unique --time", "12\n"},
      {"nqueens count 8 --place b4 --place d5", "2\n"},
      {"nqueens count 8 --place a1,h8", "0\n"},
      {"nqueens count 8 --place Qb4,d5", "2\n"},
      {"nqueens count 3 --piece king --place Ka1,c3", "2\n"},
      {"echo Ka1 Kc3 Ka3 | nqueens verify --place Ka1", "valid\n"},
      {"nqueens count 8 --pieces 17 --pawns min 2>&1", "0\n"},
      {"for s in 1 2 1; do nqueens solve 50 --seed $s; done | sort -u | nqueens verify",
       "valid\nvalid\n"},
      {"nqueens manual bash | grep -c 'count --piece.*queen king .* zebra'", "1\n"},
      {"nqueens count 4 --block b4", "1\n"},
      {R"(printf '....\n...Q\n....\n....' | nqueens count --board -)", "1\n"},
      {"nqueens count 8 --piece king --pieces max 2>&1",
       "281571\nnqueens: the most pieces that fit: 16\n"},
      {"nqueens list 4", "2 4 1 3\n3 1 4 2\n"},
      {"nqueens list 3", ""},
      {"nqueens list 8 --limit 1 --base 0", "0 4 7 5 2 6 1 3\n"},
      {"nqueens list 4 --unique --json", "{\"n\":4,\"solution\":[2,4,1,3]}\n"},
      {"nqueens list 20 | head -1 | wc -w", "20\n"},
      {"nqueens solve 4 --format board", "4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n  a b c d\n"},
      {"nqueens solve 4 --format squares", "b4 d3 a2 c1\n"},
      {"nqueens solve 5000 --json | nqueens verify", "valid\n"},
      {"nqueens solve 11 --cube | nqueens verify", "valid\n"},
      {"nqueens solve 8 --pawns 1 | nqueens verify", "valid\n"},
      {"nqueens solve 6 --piece knight --pieces max | nqueens verify --piece knight --pieces max",
       "valid\n"},
      {"nqueens dominate 5 --independent | nqueens verify --dominating --independent", "valid\n"},
      {"nqueens dominate 3 | nqueens verify --dominating", "valid\n"},
      {"nqueens dominate 5 | head -1; nqueens dominate 5 --count", "3\n186\n"},
      {"echo 2413 | nqueens show --images --format fen", "1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\n"},
      {"nqueens square latin 5 | nqueens square queens | nqueens verify --torus | uniq", "valid\n"},
      {"nqueens list 3 --piece knight | nqueens verify --piece knight | grep -c ^valid", "36\n"},
      {"nqueens list 4 --pieces 1 --format squares | nqueens verify --pieces 1 --size 4 | wc -l",
       "16\n"},
      {"nqueens square latin 5 --json | nqueens square queens | wc -l", "5\n"},
      {"nqueens stats 4 | grep -o 1/910", "1/910\n"},
      {"nqueens --version", std::string("nqueens ") + version() + "\n"},
      {"nqueens count 010 -t 1 -t 1 --memory 0.5G", "724\n"},
      {"nqueens count --threads x --help | grep -c ^Usage", "1\n"},
      {"nqueens count --help | grep -c -e --journal", "2\n"},
  };
  for (const auto& [script, expected] : cases) shell.check_prints(script, expected);
}

TEST_CASE("bad input gets one line that names the cause, and exit 2") {
  const Shell shell;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "--help"},
      {"-1", "'-1'"},
      {"33", "0 to 32"},
      {"8x", "'8x'"},
      {"1.5", "'1.5'"},
      {"''", "whole number"},
      {"$'8\\n9'", "'8?9'"},
      {"count 9..4", "9..4"},
      {"count 4..33", "'33'"},
      {"count 4-8", "4..8"},
      {"verify 2 4 1 3", "| nqueens verify"},
      {"123456789012345678901234567890", "whole number"},
      {"8 9", "'9'"},
      {"frob", "'frob'"},
      {"8 --threads 0", "--threads"},
      {"8 --threads", "--threads"},
      {"8 -t 1 -t 2", "twice"},
      {"8 --isa mmx", "'mmx'"},
      {"8 --timeout soon", "duration"},
      {"8 --method magic", "auto, tree, split, search"},
      {"8 --plan magic/1", "no plan 'magic/1'"},
      {"8 --plan pawns/1", "cannot count this problem"},
      {"8 --plan tree/1 --method split", "tree/1"},
      {"8 --plan ''", "--plan needs a name"},
      {"8 --frob", "--frob"},
      {"28 --memory 10M", "MiB"},
      {"8 --place j9", "'j9' reaches off the board"},
      {"8 --place Kd4", "shows the piece K"},
      {"8 --piece king --place Qd4", "shows the piece Q"},
      {"8 --place Pd4", "pawns cannot be given"},
      {"solve 8 --method construct --seed 1", "takes no seed"},
      {"solve 7 --torus --seed 1 --method construct", "takes no seed"},
      {"solve 8 --piece king --seed 1", "a seed needs"},
      {"verify --isa mmx", "'mmx'"},
      {"info --isa mmx", "'mmx'"},
      {"8 --torus --cube", "--cube"},
      {"8 --estimate --double-check", "--double-check"},
      {"bench --sweep --threads 1", "--sweep"},
      {"dominate 5 --unique", "--count"},
      {"verify --independent", "--dominating"},
      {"8 --piece dragon", "nightrider"},
      {"8 --shard 1/2", "--journal"},
      {"8 --shard 3/2 --journal j", "'3'"},
      {"count 4..6 --shard 1/2", "a range"},
      {"count", "N is missing"},
      {"count --board missing", "cannot open missing"},
      {"list 8 --journal j", "--journal"},
      {"solve 100000001", "100000000"},
      {"solve 3000 --format svg", "at most"},
      {"verify", "no board"},
      {"verify /dev/zero", "over the limit"},
      {"verify .", "directory"},
      {"stats 19", "0 to 18"},
      {"square magic 6", "factor with 6"},
      {"stress --memory 1M", "memory"},
      {"bench --threads 1,x", "'x'"},
      {"merge .script", "not a journal"},
  };
  for (const auto& [arguments, cause] : cases) shell.check_stops("nqueens " + arguments, 2, cause);
  CHECK(!std::filesystem::exists(shell.folder() / "j"));
}

TEST_CASE("other endings have their codes") {
  const Shell shell;
  shell.check_stops("nqueens solve 3", 1, "no solution");
  shell.check_stops("echo 1 2 $'\\n' 2 1 | nqueens square queens", 1, "no solution");
  shell.check_stops("nqueens 24 --timeout 0.1", 3, "timed out");
  shell.check_stops("mkfifo silent; nqueens show --timeout 0.1 <>silent", 3, "timed out");
  shell.check_stops("nqueens 8 >/dev/full", 4, "cannot write to stdout");
  shell.check_stops("nqueens --help >/dev/full", 4, "cannot write to stdout");
  const Outcome invalid = shell.run("printf '2 4 1 3\\n1 2 3 4\\n' | nqueens verify");
  CHECK(invalid.code == 1);
  CHECK(invalid.out ==
        "valid\ninvalid: the queens on a4 (row 1, column 1) and b3 (row 2, column 2) attack each "
        "other\n");
  for (const auto& [signal, code] : {std::pair("INT", 130), std::pair("TERM", 143)}) {
    const Outcome stopped =
        shell.run(std::string("timeout --preserve-status -s ") + signal + " 0.5 nqueens 26");
    CHECK(stopped.code == code);
    CHECK(stopped.out.empty());
  }
}

TEST_CASE("JSON has the promised keys") {
  const Shell shell;
  const auto json_of = [&](const std::string& command) {
    return nlohmann::json::parse(shell.run("nqueens " + command + " --json").out);
  };
  const auto counted = json_of("8 --threads 9 --pieces 5");
  CHECK((counted["n"] == 8 && counted["count"] == "46736" && counted["threads"] == 9 &&
         counted["pieces"] == 5));
  CHECK((counted["method"] == "search" && counted["isa"].is_string() && counted["tasks"] > 0 &&
         counted["seconds"] > 0));
  CHECK(counted["plan"] == "graph/1");
  for (const std::string plan : {"tree/1", "split/1", "cover/1"}) {
    const auto planned = json_of("10 --plan " + plan);
    CHECK((planned["plan"] == plan && planned["count"] == "724"));
  }
  const auto solved = json_of("solve 30 --method repair");
  CHECK((solved["n"] == 30 && solved["method"] == "repair" && solved["solution"].size() == 30 &&
         solved.contains("steps") && solved.contains("seconds")));
  const auto info = json_of("info");
  CHECK((info["version"] == version() && info["cpu"].is_string() && info["threads"] >= 1 &&
         info["isa"] == info["isas"][0] && info["isas"].back() == "scalar"));
  CHECK(info["plans"] == plan_names());
  const auto guess = json_of("12 --estimate --timeout 20");
  CHECK((!guess.contains("count") && guess["estimated_seconds"] > 0));
}

TEST_CASE("every result in JSON names its version and its problem") {
  const Shell shell;
  const auto expected = nlohmann::json::parse(
      R"({"n":5,"shape":"torus","piece":"queen","pieces":5,"pawns":0,"goal":"peace",)"
      R"("placed":[],"blocked":[[5,1]]})");
  for (const std::string command :
       {"count $P --journal j", "count $P --shard 1/2 --journal s", "count $P --estimate",
        "solve $P", "status j", "merge j", "audit j"}) {
    INFO(command);
    const Outcome outcome = shell.run("P='5 --torus --block a1'; nqueens " + command + " --json");
    const auto result = nlohmann::json::parse(outcome.out);
    CHECK(result["problem"] == expected);
    CHECK(result["version"] == version());
  }
}

TEST_CASE("verify takes the problem that a result states") {
  const Shell shell;
  for (const std::string command :
       {"solve 8 --piece semiqueen", "solve 8 --pieces 5", "solve 7 --torus --seed 3",
        "solve 5 --piece king --pieces max", "solve 6 --pieces 7 --pawns min",
        "solve 3 --cube --pieces 4 --block 1,1,1", "solve 8 --place b4 --block d5", "dominate 6",
        "dominate 6 --independent"}) {
    shell.check_prints("nqueens " + command + " --json | nqueens verify", "valid\n");
  }
  const auto verdict = [&](const std::string& problem, const std::string& options = "") {
    return shell
        .run(fmt::format(R"(echo '{{"solution":[2,4,1,3],"problem":{}}}' | nqueens verify {})",
                         problem, options))
        .code;
  };
  CHECK(verdict(R"({"shape":"flat"})") == 0);
  CHECK(verdict(R"("queens")") == 0);
  CHECK(verdict(R"({"shape":"torus"})") == 1);
  CHECK(verdict(R"({"shape":"flat","piece":"amazon"})") == 1);
  CHECK(verdict(R"({"shape":"flat","piece":"amazon"})", "--piece queen") == 0);
  CHECK(verdict(R"({"shape":"flat","blocked":[[1,2]]})") == 1);
  CHECK(verdict(R"({"shape":"flat","n":5})") == 2);
  shell.check_prints(
      "for piece in queen semiqueen queen; do nqueens solve 8 --piece $piece --json; done | "
      "nqueens verify",
      "valid\nvalid\nvalid\n");
}

TEST_CASE("progress and colour show on a terminal, unless they are turned off") {
  const Shell shell;
  const auto on_terminal = [&](const std::string& command) {
    return shell.run("TERM=xterm script -qec '" + command + "' /dev/null").out;
  };
  // No machine ends this count soon, so each run is stopped once it has shown what is wanted.
  const std::string count = "nqueens 21 --method tree -t 2";
  const auto shows = [&](const std::string& command, const std::string& words) {
    return shell
               .run(": >log; " + command + " >log 2>&1 & until grep -qF '" + words +
                    "' log || ! kill -0 $!; do sleep 0.05; done; kill $!; wait; grep -qF '" +
                    words + "' log")
               .code == 0;
  };
  CHECK(shows("TERM=xterm script -qfec 'exec " + count + " --timeout 300' /dev/null", " left"));
  CHECK(shows(count + " --timeout 300 --progress", "%"));
  CHECK(on_terminal(count + " --timeout 1.2 --quiet") == "nqueens: timed out before the end\r\n");
  CHECK(on_terminal("env -u NO_COLOR nqueens trace 4").find("\x1b[") != std::string::npos);
  CHECK(on_terminal("NO_COLOR=1 nqueens trace 4").find("\x1b[") == std::string::npos);
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
