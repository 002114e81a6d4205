#include "textflag.h"

// func fetchLines(base unsafe.Pointer, lines *int32, count int)
TEXT ·fetchLines(SB), NOSPLIT, $0-24
	MOVQ base+0(FP), BX
	MOVQ lines+8(FP), AX
	MOVQ count+16(FP), CX
	JMP  test

next:
	MOVLQSX    (AX)(CX*4), DX
	SHLQ       $6, DX
	PREFETCHT0 (BX)(DX*1)

test:
	DECQ CX
	JGE  next
	RET

// func fetchRange(start unsafe.Pointer, size uintptr)
TEXT ·fetchRange(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), AX
	MOVQ size+8(FP), CX
	ADDQ AX, CX
	ANDQ $-64, AX
	JMP  test

next:
	PREFETCHT0 (AX)
	ADDQ       $64, AX

test:
	CMPQ AX, CX
	JB   next
	RET
