; run: --arg 3
global fact
fact:
    push rbp
    mov  rbp, rsp
    push rdi            ; n, for after the call
    mov  eax, 1
    cmp  rdi, 1
    jle  .done
    dec  rdi
    call fact
    imul rax, [rbp-8]
.done:
    leave
    ret
