/* The terms and their meanings, with a search. */
#pragma once

#include "learning/study/study.h"

#define PRISM_TYPE_GLOSSARY (prism_glossary_get_type())
G_DECLARE_FINAL_TYPE(PrismGlossary, prism_glossary, PRISM, GLOSSARY, GtkBox)

void prism_glossary_seek(PrismGlossary *self, const char *words);
