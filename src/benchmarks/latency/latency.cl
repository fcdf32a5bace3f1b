/* SALT makes it a program that no cache has seen. */
KERNEL count_launch(OUTPUT(uint) result, TALLY)
{
    COUNT_LAUNCH

    result[0] = SALT;
}
