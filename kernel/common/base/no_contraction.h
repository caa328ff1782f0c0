/* MSVC reads this before every file. Up to Visual Studio 2019, /fp:precise lets it fuse a multiply
 * with an add, and only this pragma stops that. */
#pragma fp_contract(off)
