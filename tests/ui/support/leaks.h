/* For AddressSanitizer: what GTK loses where window-leaks.supp could name only functions that would hide our leaks too.
 */
#pragma once

void leaks_excuse_gtk(void);
