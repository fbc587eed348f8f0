#include "engine/cli/commands.hpp"

int main(int argc, char** argv) { return nqueens::cli::run_program({argv, argv + argc}); }
