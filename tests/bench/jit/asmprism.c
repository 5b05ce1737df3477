#include "asmprism.h"
#include "bytecode.h"

#include <stdlib.h>

typedef struct {
    PrismContext *context;
    PrismLabel top, leave, half, skip;
    int until_skip; /* operations, or 0 */
} Compiler;

static void compile_operation(Compiler *self, Operation operation)
{
    PrismContext *context = self->context;
    PrismRegister a = PRISM_RAX + operation.a, b = PRISM_RAX + operation.b, xmm = PRISM_XMM0 + operation.a - 8;
    int slot = operation.value % 64 * 8;
    switch (operation.code) {
    case OP_LOAD: prism_emit(context, PRISM_MOV, prism_reg(a), prism_mem(PRISM_RBX, slot)); break;
    case OP_STORE: prism_emit(context, PRISM_MOV, prism_mem(PRISM_RBX, slot), prism_reg(a)); break;
    case OP_CONSTANT:
        prism_emit(context, PRISM_MOV, prism_reg(PRISM_EAX + operation.a), prism_imm(operation.value));
        break;
    case OP_ADD:
        prism_emit(context, PRISM_ADD, prism_reg(a), prism_reg(b));
        prism_emit(context, PRISM_JO, prism_target(self->leave));
        break;
    case OP_SCALE: prism_emit(context, PRISM_IMUL, prism_reg(a), prism_reg(b), prism_imm(operation.value)); break;
    case OP_ELEMENT: prism_emit(context, PRISM_MOV, prism_reg(a), prism_mem_indexed(a, b, 8, 16)); break;
    case OP_LESS:
        prism_emit(context, PRISM_CMP, prism_reg(a), prism_reg(b));
        prism_emit(context, PRISM_SETL, prism_reg(PRISM_AL));
        prism_emit(context, PRISM_MOVZX, prism_reg(PRISM_EAX + operation.a), prism_reg(PRISM_AL));
        break;
    case OP_GUARD:
        prism_emit(context, PRISM_CMP, prism_byte_ptr(prism_mem(PRISM_RBX, slot + 7)), prism_imm(operation.b));
        prism_emit(context, PRISM_JNE, prism_target(self->leave));
        break;
    case OP_SKIP:
        if (!self->until_skip) {
            self->skip = prism_label_new(context);
            self->until_skip = SKIPPED_OPERATIONS;
        }
        prism_emit(context, PRISM_TEST, prism_reg(a), prism_reg(a));
        prism_emit(context, PRISM_JE, prism_target(self->skip));
        break;
    case OP_LOOP:
        prism_emit(context, PRISM_SUB, prism_reg(a), prism_imm(1));
        prism_emit(context, PRISM_JG, prism_target(self->top));
        break;
    case OP_FLOAT:
        prism_emit(context, PRISM_MOVSD, prism_reg(xmm), prism_mem(PRISM_RBX, slot));
        prism_emit(context, PRISM_MULSD, prism_reg(xmm), prism_mem_at(self->half, 0));
        prism_emit(context, PRISM_ADDSD, prism_reg(xmm), prism_reg(PRISM_XMM0 + operation.b));
        prism_emit(context, PRISM_MOVSD, prism_mem(PRISM_RBX, slot), prism_reg(xmm));
        break;
    case OP_CONVERT: prism_emit(context, PRISM_CVTSI2SD, prism_reg(xmm), prism_reg(b)); break;
    default:
        prism_emit(context, PRISM_MOV, prism_reg(PRISM_RDI), prism_reg(a));
        prism_emit_call_address(context, HELPER_ADDRESS);
    }
}

static size_t compile_function(const Operation *operations, size_t length)
{
    PrismContext *context = prism_context_new(PRISM_MODE_64);
    Compiler self = {context, prism_label_new(context), prism_label_new(context), prism_label_new(context)};
    prism_emit(context, PRISM_PUSH, prism_reg(PRISM_RBX));
    prism_emit(context, PRISM_MOV, prism_reg(PRISM_RBX), prism_reg(PRISM_RDI));
    prism_label_bind(context, self.top);
    for (size_t i = 0; i < length; i++) {
        compile_operation(&self, operations[i]);
        if (self.until_skip && (--self.until_skip == 0 || i + 1 == length))
            prism_label_bind(context, self.skip);
    }
    prism_label_bind(context, self.leave);
    prism_emit(context, PRISM_POP, prism_reg(PRISM_RBX));
    prism_emit(context, PRISM_RET);
    prism_label_bind(context, self.half);
    prism_emit_data(context, &(double){0.5}, sizeof(double));
    if (prism_context_error(context))
        abort();
    size_t size;
    prism_context_bytes(context, &size);
    prism_context_free(context);
    return size;
}

void compile_with_asmprism(void *data)
{
    Bytecode *bytecode = data;
    bytecode->bytes = 0;
    for (size_t i = 0; i < bytecode->functions; i++)
        bytecode->bytes += compile_function(bytecode->operations + i * bytecode->length, bytecode->length);
}
