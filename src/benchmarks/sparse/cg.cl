/* The vector updates of conjugate gradients. The scalars stay on the device, so an iteration never
 * waits for the host: rho[k] is r·r before iteration k, and curvature[k] is its p·A·p.
 *
 * Once rho has fallen to `settled` the steps are zero, so that a small system, which is solved
 * before the iterations are up, never divides by zero. */

#define VECTORS(array) ((__global realv *) (array))
#define FOR_EACH_LEFT_OVER(i) for (uint i = n - n % WIDTH; i < n && GLOBAL_ID == 0; i++)

/* x = 0 and r = p = b. */
KERNEL cg_start(uint n, INPUT(real) b, OUTPUT(real) x, OUTPUT(real) r, OUTPUT(real) p, TALLY)
{
    COUNT_LAUNCH

    FOR_EACH (i, n / WIDTH, ITEMS) {
        VECTORS(x)[i] = 0;
        VECTORS(r)[i] = VECTORS(p)[i] = VECTORS(b)[i];
    }
    FOR_EACH_LEFT_OVER (i) {
        x[i] = 0;
        r[i] = p[i] = b[i];
    }
}

/* x += α·p and r −= α·q, with each group's part of the new r·r. */
KERNEL cg_step(uint n, uint k, INPUT(real) rho, INPUT(real) curvature, real settled, INPUT(real) p,
               INPUT(real) q, OUTPUT(real) x, OUTPUT(real) r, OUTPUT(real) parts, TALLY)
{
    COUNT_LAUNCH

    real alpha = rho[k] > settled ? rho[k] / curvature[k] : 0;
    realv sums = 0;

    FOR_EACH (i, n / WIDTH, SUM_ITEMS) {
        realv rest = VECTORS(r)[i] - alpha * VECTORS(q)[i];

        VECTORS(x)[i] += alpha * VECTORS(p)[i];
        VECTORS(r)[i] = rest;
        sums += rest * rest;
    }

    real sum = lane_sum(sums);
    FOR_EACH_LEFT_OVER (i) {
        x[i] += alpha * p[i];
        r[i] -= alpha * q[i];
        sum += r[i] * r[i];
    }
    TEAM_SUM(sum);
    if (get_local_id(0) == 0)
        parts[GROUP_ID] = sum;
}

/* p = r + β·p. */
KERNEL cg_turn(uint n, uint k, INPUT(real) rho, real settled, INPUT(real) r, OUTPUT(real) p, TALLY)
{
    COUNT_LAUNCH

    real beta = rho[k] > settled ? rho[k + 1] / rho[k] : 0;

    FOR_EACH (i, n / WIDTH, ITEMS)
        VECTORS(p)[i] = VECTORS(r)[i] + beta * VECTORS(p)[i];
    FOR_EACH_LEFT_OVER (i)
        p[i] = r[i] + beta * p[i];
}
