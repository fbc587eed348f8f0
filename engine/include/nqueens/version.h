/* The release of these headers. nqueens_version() gives that of the library that is loaded. */
#ifndef NQUEENS_VERSION_H
#define NQUEENS_VERSION_H

/* NOLINTBEGIN(modernize-macro-to-enum): these are for use in #if. */
#define NQUEENS_VERSION_MAJOR 1
#define NQUEENS_VERSION_MINOR 2
#define NQUEENS_VERSION_PATCH 0
/* NOLINTEND(modernize-macro-to-enum) */
#define NQUEENS_VERSION "1.2.0"

/* Part of the name of every C++ function in the library. It changes with each minor release. */
#define NQUEENS_ABI "v1_2"

#endif
