/* Holds a paragraph to the checks that follow it. */
#pragma once

#include "learn/marking/mark.h"

/* The first thing that does not hold, as a new clause; or NULL. */
char *prism_claims_check(const PrismLesson *lesson, const PrismLessonPart *paragraph, const PrismMarkOptions *options);

/* The bytes that a piece of code states, as "89 c8": it is hex in capitals, or one byte in binary such as 11 001 000.
 * NULL for any other phrase. */
char *prism_phrase_stated_bytes(const PrismPhrase *phrase);
