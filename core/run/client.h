/* Hands an image to a runner, and reads back what it left. */
#pragma once

#include "run/image.h"
#include "run/options.h"
#include "run/result.h"

#include <gio/gio.h>

/* Uses the result's engine and program, and fills its cpu, output and trace. How it ended is left in `report`. */
bool prism_client_run(PrismRunResult *result, const PrismImage *image, const PrismRunOptions *options,
                      GCancellable *cancellable, PrismWireReport *report, GError **error);
