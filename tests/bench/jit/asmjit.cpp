#include "bytecode.h"

#define ASMJIT_STATIC
#include <asmjit/x86.h>

using namespace asmjit;
using namespace asmjit::x86;

namespace
{
struct JitCompiler {
    Assembler &out;
    Label top, leave, half, skip;
    int until_skip;
};
}

static void compile_operation(JitCompiler &self, Operation operation)
{
    Assembler &out = self.out;
    Gpq a = gpq(operation.a), b = gpq(operation.b);
    Xmm number = xmm(operation.a - 8);
    int slot = operation.value % 64 * 8;
    switch (operation.code) {
    case OP_LOAD: out.mov(a, ptr(rbx, slot)); break;
    case OP_STORE: out.mov(ptr(rbx, slot), a); break;
    case OP_CONSTANT: out.mov(gpd(operation.a), operation.value); break;
    case OP_ADD:
        out.add(a, b);
        out.jo(self.leave);
        break;
    case OP_SCALE: out.imul(a, b, operation.value); break;
    case OP_ELEMENT: out.mov(a, ptr(a, b, 3, 16)); break;
    case OP_LESS:
        out.cmp(a, b);
        out.setl(al);
        out.movzx(gpd(operation.a), al);
        break;
    case OP_GUARD:
        out.cmp(byte_ptr(rbx, slot + 7), operation.b);
        out.jne(self.leave);
        break;
    case OP_SKIP:
        if (!self.until_skip) {
            self.skip = out.newLabel();
            self.until_skip = SKIPPED_OPERATIONS;
        }
        out.test(a, a);
        out.je(self.skip);
        break;
    case OP_LOOP:
        out.sub(a, 1);
        out.jg(self.top);
        break;
    case OP_FLOAT:
        out.movsd(number, ptr(rbx, slot));
        out.mulsd(number, ptr(self.half));
        out.addsd(number, xmm(operation.b));
        out.movsd(ptr(rbx, slot), number);
        break;
    case OP_CONVERT: out.cvtsi2sd(number, b); break;
    default:
        out.mov(rdi, a);
        out.mov(r11, HELPER_ADDRESS);
        out.call(r11);
    }
}

static size_t compile_function(const Operation *operations, size_t length, bool validates)
{
    CodeHolder code;
    code.init(Environment(Arch::kX64));
    Assembler out(&code);
    if (validates)
        out.addDiagnosticOptions(DiagnosticOptions::kValidateAssembler);
    JitCompiler self = {out, out.newLabel(), out.newLabel(), out.newLabel(), Label(), 0};
    out.push(rbx);
    out.mov(rbx, rdi);
    out.bind(self.top);
    for (size_t i = 0; i < length; i++) {
        compile_operation(self, operations[i]);
        if (self.until_skip && (--self.until_skip == 0 || i + 1 == length))
            out.bind(self.skip);
    }
    out.bind(self.leave);
    out.pop(rbx);
    out.ret();
    out.bind(self.half);
    out.embedDouble(0.5);
    return out.offset();
}

void compile_with_asmjit(void *data)
{
    auto *bytecode = static_cast<Bytecode *>(data);
    bytecode->bytes = 0;
    for (size_t i = 0; i < bytecode->functions; i++)
        bytecode->bytes +=
            compile_function(bytecode->operations + i * bytecode->length, bytecode->length, bytecode->validates);
}
