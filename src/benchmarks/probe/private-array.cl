/* As in a finite-element code: each work-item maps POINTS points by its own 3×3 matrix, and sums
 * their outer products. */
__kernel void probe(__global const real *matrices, __global const real *all_points,
                    __global real *out)
{
    size_t item = get_global_id(1) * get_global_size(0) + get_global_id(0);
    real matrix[3][3], sums[3][3], points[POINTS][3], mapped[POINTS][3];

    for (int i = 0; i < 9; i++) {
        matrix[i / 3][i % 3] = matrices[9 * item + i];
        sums[i / 3][i % 3] = 0;
    }
    for (int i = 0; i < 3 * POINTS; i++)
        points[i / 3][i % 3] = all_points[i];
    for (int p = 0; p < POINTS; p++) {
        for (int i = 0; i < 3; i++) {
            mapped[p][i] = 0;
            for (int k = 0; k < 3; k++)
                mapped[p][i] += matrix[i][k] * points[p][k];
        }
    }
    for (int p = 0; p < POINTS; p++)
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++)
                sums[i][j] += mapped[p][i] * mapped[p][j];
    for (int i = 0; i < 9; i++)
        out[9 * item + i] = sums[i / 3][i % 3];
}
