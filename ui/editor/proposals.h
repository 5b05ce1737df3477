/* What could complete the word that is being typed. */
#pragma once

#include "model/session.h"

#define PRISM_TYPE_PROPOSAL (prism_proposal_get_type())
G_DECLARE_FINAL_TYPE(PrismProposal, prism_proposal, PRISM, PROPOSAL, GObject)

struct _PrismProposal {
    GObject parent_instance;
    char *word;
    char *summary;
};

/* Where the word before the end of `typed` starts. */
const char *prism_proposals_word(const char *typed);

/* `typed` is the text of `line` up to the cursor. Gives mnemonics, everyday ones first, at the start of a statement,
 * registers and labels among its operands, and nothing in a comment. */
GPtrArray *prism_proposals_find(const PrismProgram *program, unsigned line, const char *typed);
