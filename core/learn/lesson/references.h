/* Private to this folder: finds the links that name a line or a field which no program of the lesson has. */
#pragma once

#include "learn/lesson/manuscript.h"

void references_check(Manuscript *manuscript);
