/* The chapters and lessons of the study's course, and how far each is done. */
#pragma once

#include "learning/study/study.h"

#include <adwaita.h>

#define PRISM_TYPE_CONTENTS (prism_contents_get_type())
G_DECLARE_FINAL_TYPE(PrismContents, prism_contents, PRISM, CONTENTS, AdwBin)
