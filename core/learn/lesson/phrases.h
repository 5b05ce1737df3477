/* Private to this folder: the words of a heading or a paragraph, and what its links mean. */
#pragma once

#include "learn/lesson/manuscript.h"

#include <cmark.h>

/* Fills the part's phrases from the node's children. Each image among them is added as a part after it. */
void phrases_read(Manuscript *manuscript, PrismLessonPart *part, cmark_node *node);
