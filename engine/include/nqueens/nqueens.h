/* The C interface. No function prints, throws or exits. Any may run on many threads at once. */
#ifndef NQUEENS_NQUEENS_H
#define NQUEENS_NQUEENS_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */
#include <stddef.h>
#include <stdint.h>

#include "nqueens/export.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The first five are also the program's exit codes. */
typedef enum nqueens_status {
  NQUEENS_OK = 0,
  NQUEENS_NO = 1,           /* There is no solution, or the placement is not one. */
  NQUEENS_BAD_INPUT = 2,    /* Also a size past a limit, or a null pointer. */
  NQUEENS_UNFINISHED = 3,   /* Timed out. */
  NQUEENS_CHECK_FAILED = 4, /* A self-check found a wrong result. */
  NQUEENS_CANCELLED = 5,
  NQUEENS_SYSTEM_ERROR = 6 /* Memory, input or output failed. */
} nqueens_status;

/* Settings, conditions and a way to cancel. A call that only reads a context also takes NULL, for
   the defaults. Calls may share a context while nothing sets it. */
typedef struct nqueens_context nqueens_context;

/* NULL if memory runs out. */
NQUEENS_EXPORT nqueens_context* nqueens_context_new(void);
NQUEENS_EXPORT void nqueens_context_free(nqueens_context* context);

/* 0, the default, is every usable core. More threads than cores are capped. */
NQUEENS_EXPORT nqueens_status nqueens_set_threads(nqueens_context* context, int threads);

/* For each later call. INFINITY, the default, is no limit. */
NQUEENS_EXPORT nqueens_status nqueens_set_timeout(nqueens_context* context, double seconds);

/* These copy their text, and take NULL for the default. An unknown name is refused at once. The
   method is "auto", "tree", "split" or "search". It and the plan and the journal are for counts. */
NQUEENS_EXPORT nqueens_status nqueens_set_method(nqueens_context* context, const char* method);
NQUEENS_EXPORT nqueens_status nqueens_set_plan(nqueens_context* context, const char* plan);
NQUEENS_EXPORT nqueens_status nqueens_set_isa(nqueens_context* context, const char* isa);
NQUEENS_EXPORT nqueens_status nqueens_set_journal(nqueens_context* context, const char* path);

/* The plans, and this CPU's instruction sets from the fastest. Past the last they return NULL. */
NQUEENS_EXPORT const char* nqueens_plan_name(size_t index);
NQUEENS_EXPORT const char* nqueens_isa_name(size_t index);

/* Gets the share of the work done, from 0 to 1, up to ten times a second. `seconds_left` is
   negative while it is unknown. It returns 0 to go on, and anything else to cancel this one call.
 */
typedef int (*nqueens_progress_handler)(double fraction, double seconds, double seconds_left,
                                        void* user_data);

/* Gets what is worth knowing and does not stop the call, such as damage in a journal. */
typedef void (*nqueens_warning_handler)(const char* message, void* user_data);

/* A call's handlers run one at a time, on any of its threads. NULL removes a handler. */
NQUEENS_EXPORT nqueens_status nqueens_set_progress(nqueens_context* context,
                                                   nqueens_progress_handler handler,
                                                   void* user_data);
NQUEENS_EXPORT nqueens_status nqueens_set_warnings(nqueens_context* context,
                                                   nqueens_warning_handler handler,
                                                   void* user_data);

/* Conditions for every later call. Rows and columns count from 0, from the top left. */
NQUEENS_EXPORT nqueens_status nqueens_place(nqueens_context* context, int row, int column);
NQUEENS_EXPORT nqueens_status nqueens_block(nqueens_context* context, int row, int column);
NQUEENS_EXPORT nqueens_status nqueens_clear_conditions(nqueens_context* context);

/* Stops the context's running calls, and all later ones. Safe in a signal handler. */
NQUEENS_EXPORT void nqueens_cancel(nqueens_context* context);

/* Lets later calls run again. Use it once the cancelled calls have returned. */
NQUEENS_EXPORT nqueens_status nqueens_clear_cancel(nqueens_context* context);

/* A count is high * 2^64 + low. */
typedef struct nqueens_total {
  uint64_t low;
  uint64_t high;
  char decimal[40];
} nqueens_total;

/* These write their results only when they return NQUEENS_OK. */
NQUEENS_EXPORT nqueens_status nqueens_count(const nqueens_context* context, int n,
                                            nqueens_total* total);
NQUEENS_EXPORT nqueens_status nqueens_count_unique(const nqueens_context* context, int n,
                                                   nqueens_total* total);

/* Gets the column of each row's queen, from 0. It returns 0 to go on, and anything else to stop. */
typedef int (*nqueens_visitor)(const int* columns, int n, void* user_data);

/* Visits the solutions in lexicographic order, one at a time, from any of the call's threads. */
NQUEENS_EXPORT nqueens_status nqueens_list(const nqueens_context* context, int n,
                                           nqueens_visitor visit, void* user_data);

/* `columns` has room for n. */
NQUEENS_EXPORT nqueens_status nqueens_solve(const nqueens_context* context, int n, int* columns);
NQUEENS_EXPORT nqueens_status nqueens_verify(const nqueens_context* context, int n,
                                             const int* columns);

/* Why this thread's last call did not return NQUEENS_OK. Valid until its next call. */
NQUEENS_EXPORT const char* nqueens_last_error(void);

NQUEENS_EXPORT const char* nqueens_version(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
