/* Why the encoder, the decoder or the emitter refused. */
#pragma once

typedef enum {
    PRISM_OK,

    PRISM_ERROR_UNSUPPORTED_FORM, /* the mnemonic has no form with operands of these kinds */
    PRISM_ERROR_WIDTH_MISMATCH,   /* the kinds fit a form, but their sizes do not */
    PRISM_ERROR_SIZE_UNKNOWN,     /* several sizes fit, and no operand says which */
    PRISM_ERROR_IMMEDIATE_RANGE,
    PRISM_ERROR_DISPLACEMENT_RANGE,
    PRISM_ERROR_BRANCH_RANGE,
    PRISM_ERROR_BAD_SCALE,
    PRISM_ERROR_BAD_BASE,
    PRISM_ERROR_BAD_INDEX,
    PRISM_ERROR_BAD_SEGMENT, /* not a segment register, two of them, or one on es:[rdi] */
    PRISM_ERROR_HIGH_BYTE_WITH_REX,
    PRISM_ERROR_WRONG_MODE, /* it exists, but not in this mode */
    PRISM_ERROR_BAD_PREFIX, /* a prefix that is not allowed here, or would change the instruction */
    PRISM_ERROR_BAD_MASK,   /* k0, a missing mask, or {k} or {z} where the form takes none */
    PRISM_ERROR_BAD_BROADCAST,
    PRISM_ERROR_BAD_ROUNDING,
    PRISM_ERROR_BAD_FLAG_CONTROL, /* {nf} or {dfv=…} where the form takes none */
    PRISM_ERROR_BAD_REGISTER,     /* no such register, or not here: cr1, xmm16 without EVEX, cs as destination */
    PRISM_ERROR_REGISTER_CLASH,   /* registers that must differ are the same */
    PRISM_ERROR_BAD_HINT,         /* no encoding is like the one asked for */
    PRISM_ERROR_TOO_LONG,         /* more than 15 bytes */

    PRISM_ERROR_CUT_SHORT,
    PRISM_ERROR_UNKNOWN_OPCODE,
    PRISM_ERROR_RESERVED_BITS, /* a fixed or unused field of VEX, XOP or EVEX has the wrong value */

    PRISM_ERROR_UNBOUND_LABEL,
    PRISM_ERROR_BAD_LABEL, /* bound twice, or not made by this context */
    PRISM_ERROR_MISSING_SYMBOL,
    PRISM_ERROR_NO_MEMORY,
    PRISM_ERROR_PROTECTION,
    PRISM_ERROR_CODE_TOO_LARGE,
    PRISM_ERROR_FINALIZED,
    PRISM_ERROR_FILE, /* errno says why */
} PrismStatus;

/* A short, translated phrase for the status in general. */
const char *prism_status_message(PrismStatus status);
