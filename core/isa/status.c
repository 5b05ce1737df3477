#include "isa/status.h"

#include <libintl.h>

#define _(text) dgettext(GETTEXT_PACKAGE, text)

const char *prism_status_message(PrismStatus status)
{
    switch (status) {
    case PRISM_OK: return _("no error");
    case PRISM_ERROR_UNSUPPORTED_FORM: return _("the instruction has no form with such operands");
    case PRISM_ERROR_WIDTH_MISMATCH: return _("the operands’ sizes fit no form of the instruction");
    case PRISM_ERROR_SIZE_UNKNOWN: return _("no operand says which size is meant");
    case PRISM_ERROR_IMMEDIATE_RANGE: return _("the immediate does not fit its field");
    case PRISM_ERROR_DISPLACEMENT_RANGE: return _("the displacement does not fit its field");
    case PRISM_ERROR_BRANCH_RANGE: return _("the target is out of the branch’s reach");
    case PRISM_ERROR_BAD_SCALE: return _("the address cannot have this scale");
    case PRISM_ERROR_BAD_BASE: return _("the address cannot have this base");
    case PRISM_ERROR_BAD_INDEX: return _("the address cannot have this index");
    case PRISM_ERROR_BAD_SEGMENT: return _("the address cannot have this segment");
    case PRISM_ERROR_HIGH_BYTE_WITH_REX: return _("ah, ch, dh and bh cannot be used with a REX prefix");
    case PRISM_ERROR_WRONG_MODE: return _("the instruction does not exist in this mode");
    case PRISM_ERROR_BAD_PREFIX: return _("the instruction cannot have this prefix");
    case PRISM_ERROR_BAD_MASK: return _("the instruction cannot be masked in this way");
    case PRISM_ERROR_BAD_BROADCAST: return _("the instruction has no such broadcast");
    case PRISM_ERROR_BAD_ROUNDING: return _("the instruction has no such rounding");
    case PRISM_ERROR_BAD_FLAG_CONTROL: return _("the instruction takes no such {nf} or {dfv=…}");
    case PRISM_ERROR_BAD_REGISTER: return _("this register cannot be used here");
    case PRISM_ERROR_REGISTER_CLASH: return _("registers that must differ are the same");
    case PRISM_ERROR_BAD_HINT: return _("the instruction has no encoding like the one asked for");
    case PRISM_ERROR_TOO_LONG: return _("the instruction is longer than 15 bytes");
    case PRISM_ERROR_CUT_SHORT: return _("the bytes end inside the instruction");
    case PRISM_ERROR_UNKNOWN_OPCODE: return _("no instruction has this opcode");
    case PRISM_ERROR_RESERVED_BITS: return _("a fixed or unused field has the wrong value");
    case PRISM_ERROR_UNBOUND_LABEL: return _("a label is used but never bound");
    case PRISM_ERROR_BAD_LABEL: return _("the label is already bound, or belongs to another context");
    case PRISM_ERROR_MISSING_SYMBOL: return _("there is no symbol of that name");
    case PRISM_ERROR_NO_MEMORY: return _("memory could not be allocated");
    case PRISM_ERROR_PROTECTION: return _("the memory could not be made executable");
    case PRISM_ERROR_CODE_TOO_LARGE: return _("the code is past the size limit");
    case PRISM_ERROR_FINALIZED: return _("the context is already finalized");
    case PRISM_ERROR_FILE: return _("the file could not be written");
    }
    return _("unknown error");
}
