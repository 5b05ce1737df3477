/* Settings that a text carries in a comment on a line of its own, such as "; layout: object". */
#pragma once

#include <stddef.h>

/* For strspn(). The last two bytes are a no-break space, which text from a web page has in place of others. */
#define PRISM_BLANKS " \t\xc2\xa0"

#define PRISM_LAYOUT_KEY "layout:"
#define PRISM_LAYOUT_OBJECT "object"
#define PRISM_LAYOUT_AT "at"       /* before an address; also in the comment of a section directive */
#define PRISM_LAYOUT_HOLDS "holds" /* in a line's comment: before what its open fields hold until they are linked */

/* What follows the key and any blanks in the next such comment from `from` on, or NULL. `line`, if given, gets the
 * start of its line. The text has a NUL after it. */
const char *prism_find_setting(const char *text, size_t length, const char *from, const char *key, const char **line);

/* What follows the word and its blanks, if it is the first after any comment mark; or NULL. */
const char *prism_comment_after(const char *comment, const char *word);

/* A copy that has plain spaces for the no-break ones outside quotes. */
char *prism_comment_copy(const char *text, size_t length);
