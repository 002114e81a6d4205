#include "textflag.h"

// func fetchList(addresses *unsafe.Pointer, count int)
TEXT ·fetchList(SB), NOSPLIT, $0-16
	MOVQ addresses+0(FP), AX
	MOVQ count+8(FP), CX
	JMP  test

next:
	MOVQ       (AX)(CX*8), DX
	PREFETCHT0 (DX)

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
