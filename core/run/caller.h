/* The caller's side of a calling convention: placing the arguments, and checking what comes back. */
#pragma once

#include "run/image.h"
#include "run/options.h"
#include "run/result.h"

/* The program laid out for running, in the convention's mode and with its header if the call asks for one.
 * It may have errors. NULL if the call does not suit it, or if it was cancelled. */
PrismProgram *prism_caller_load(const PrismProgram *program, const PrismCall *call, bool (*progress)(double, void *),
                                void *progress_data, GError **error);

/* Fills the image of such a program, and makes the call: arguments, then the return address. */
bool prism_caller_call(PrismImage *image, const PrismProgram *loaded, const PrismCall *call, GError **error);

/* Bytes of the accumulator that hold the result: 0 for none. */
unsigned prism_caller_value_size(const PrismProgram *loaded, const PrismCall *call);

/* After a return: notes what the convention says should have been kept, and sees whether calli threw. */
void prism_caller_check(PrismRunResult *result, const PrismImage *image, const PrismCall *call);
