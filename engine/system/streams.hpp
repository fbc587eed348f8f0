// The standard streams, and the files that a user names. Only the programs have this, not the
// library.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace nqueens::streams {

enum Stream : std::uint8_t { kOut = 1, kErrors = 2 };

/// Makes the streams pass UTF-8 unchanged, and returns the words of the command line in it.
std::vector<std::string> start(std::span<char*> words);

bool is_terminal(Stream stream);

/// Of the terminal on stderr.
std::optional<int> terminal_columns();

/// If stdout is a pipe, the most bytes that arrive there whole or not at all.
std::optional<std::size_t> pipe_piece();

/// Writes all of the text to stdout. Returns false if nothing reads that any more.
bool write_out(std::string_view text);
bool has_lost_reader();

/// This is safe in a signal handler.
void write_errors(std::string_view text);

/// A whole file, or stdin for "-". It calls `check_in` while it waits, and stops at over `most`
/// bytes.
std::optional<std::string> read_all(const std::string& path, std::size_t most,
                                    const std::function<void()>& check_in);

}  // namespace nqueens::streams
