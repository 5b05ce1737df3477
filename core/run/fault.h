/* Says in plain words why the processor refused to go on. */
#pragma once

#include "run/image.h"
#include "run/result.h"

/* Sets the status and the message. The result's line is set already. */
void prism_fault_describe(PrismRunResult *result, const PrismWireReport *report, const PrismImage *image);
