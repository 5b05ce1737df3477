/* The rules that look at one step and need no memory of their own. */
#pragma once

#include "run/findings/arguments.h"

void check_division(Inquiry *inquiry);
void check_return(Inquiry *inquiry);
void check_counter(Inquiry *inquiry);
void check_segments(Inquiry *inquiry);
void check_executed_data(Inquiry *inquiry);
void check_strings(Inquiry *inquiry, const Arguments *arguments);
void check_printed_floats(Inquiry *inquiry, const Arguments *arguments);
void check_windows_arguments(Inquiry *inquiry);
void check_system_call(Inquiry *inquiry);

/* What the runner saw itself, also past the recorded steps. */
void check_reported_call(Inquiry *inquiry);
void check_exit_code(Inquiry *inquiry);
