/* Marks the symbols that the shared library exports. All others are hidden. */
#ifndef NQUEENS_EXPORT_H
#define NQUEENS_EXPORT_H

#include "nqueens/version.h"

/* For C functions and for classes, whose symbols are the same in every release. */
#define NQUEENS_EXPORT __attribute__((visibility("default")))

/* For C++ functions and members. Structs grow between releases, so the tag keeps a binary from
   calling a release that it was not compiled for. Tagging types instead, or moving them to an
   inline namespace, would break the sources that declare them forward. */
#define NQUEENS_API __attribute__((visibility("default"), abi_tag(NQUEENS_ABI)))

#endif
