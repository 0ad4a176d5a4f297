/* A thread that goes wrong at the sizes that a search has found. */
#ifndef CHECK_WITNESS_H
#define CHECK_WITNESS_H

#include "check/kernel_check.h"
#include "check/question.h"

enum witness { NO_WITNESS, MAYBE_A_WITNESS, A_WITNESS };

/*
 * Sets the point of `witness`, whose inputs are the sizes' and the threads'. `excess` is its guard
 * or hazard that `value` passes its limit. The sizes may come out higher, if no thread meets a
 * ceiling.
 */
enum witness find_witness(const struct kernel_check *kernel, const struct question *sizes,
                          struct question *witness, const struct formula *value,
                          const struct formula *excess, bool takes_first_pass);

#endif
