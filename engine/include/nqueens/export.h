/* Marks the symbols that the shared library exports. All others are hidden. */
#ifndef NQUEENS_EXPORT_H
#define NQUEENS_EXPORT_H

#define NQUEENS_API __attribute__((visibility("default")))

#endif
