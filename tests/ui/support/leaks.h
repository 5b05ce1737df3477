/* For AddressSanitizer: what GTK loses where window-leaks.supp could name only functions that would hide our leaks too.
 */
#pragma once

void leaks_excuse_file_choosers(void);

/* Around input at random, which finds other leaks of GTK's in each run: an event, or the layout of a line. It excuses
 * all that the main thread allocates meanwhile. Other faults of memory are still found. */
void leaks_excuse_all(void);
void leaks_count_again(void);
