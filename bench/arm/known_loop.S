// A whole program of exactly 3,000,005 instructions, which the counter is checked against:
// two before the loop, a million turns of three, and three to exit.
    .text
    .global _start
#ifdef __aarch64__
_start:
    movz    w1, #:abs_g0_nc:1000000
    movk    w1, #:abs_g1:1000000
1:  add     v0.4s, v0.4s, v0.4s
    subs    w1, w1, #1
    b.ne    1b
    mov     x0, #0
    mov     x8, #93
    svc     #0
#else
    .syntax unified
    .fpu    neon
    .thumb_func
_start:
    movw    r1, #:lower16:1000000
    movt    r1, #:upper16:1000000
1:  vadd.i32 q0, q0, q0
    subs    r1, r1, #1
    bne     1b
    movs    r0, #0
    movs    r7, #1
    svc     #0
#endif
