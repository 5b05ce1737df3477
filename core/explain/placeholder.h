/* Fields that wait for the linker are drawn without digits, since their zeros mean nothing. */
#pragma once

#include "explain/explanation.h"

/* The `operand` of such a PrismField. */
#define PRISM_OPEN_FIELD 0xfe

/* As prism_hex() in capitals, or "?? ??" if `bytes` is NULL. */
char *prism_shown_hex(const uint8_t *bytes, size_t length);

/* NULL for a placeholder. */
static inline const uint8_t *prism_shown_bytes(const uint8_t *bytes, const PrismField *field)
{
    return field->operand == PRISM_OPEN_FIELD ? NULL : bytes + field->offset;
}

static inline char *prism_field_hex(const PrismExplanation *explanation, const PrismExplainedField *field)
{
    return prism_shown_hex(field->state == PRISM_FIELD_PLACEHOLDER ? NULL : explanation->bytes + field->offset,
                           field->size);
}

/* Divides another encoding of the explained instruction, whose placeholders stay placeholders. */
unsigned prism_alternative_fields(const PrismExplanation *explanation, const PrismEncoding *encoding,
                                  PrismField fields[PRISM_MAX_LENGTH]);
