/* What the files of the matrix instructions share. Each of them describes one step, in which the
 * WARP work-items of a warp add A·B to STEP_M × STEP_N sums, over STEP_BYTES of the depth.
 *
 * IS_FP16 and the like   1 for the operands' format
 * A_PIECES, a_piece      how many pieces of A a work-item gives, and their type
 * A_LINE, A_BYTE         where in A its piece i starts; B has the same, with columns for lines
 * LOAD_PIECE             reads one from local memory
 * SUM_ROW, SUM_COLUMN    where its sum i belongs
 * MULTIPLY               takes the step
 * FEW_REGISTERS          is defined if the pieces of two steps would not fit in them
 *
 * The order of a sum's terms is free. So a work-item may take neighbouring bytes, which come in one
 * load, wherever the instruction gives it the same part of the depth in A and in B. */

#define LOAD_PIECE(to, from) to = *(from)

typedef union {
    JOIN(REAL, SUMS) all;
    real each[SUMS];
} Sums;
