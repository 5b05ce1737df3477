/* Makes a line higher when its instruction's bytes need more rows than its text has. */
#pragma once

#include "editor/gutter.h"

/* For the lines in view. Not to be called while the view is being laid out or drawn. */
void prism_byte_room_make(const PrismGutter *gutter);
