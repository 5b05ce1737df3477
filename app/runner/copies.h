/* A runner whose standard input is a socket runs nothing itself. For each shared memory that it is sent, it makes a
 * copy of itself, and answers with that one's process id. */
#pragma once

/* Returns in each copy, whose standard input is then that memory. Exits once the socket is closed. */
void copies_serve(void);
