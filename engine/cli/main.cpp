#include "engine/cli/program.hpp"

int main(int argc, char** argv) { return nqueens::cli::run_program({argv, argv + argc}); }
