/* Which processor the compiler is making code for. Each macro is 1 or 0. A universal build for
 * macOS compiles every file once for each processor, so only the compiler can say. */
#ifndef DROVE_TARGET_H
#define DROVE_TARGET_H

#define TARGET_ANY 1

#if (defined __x86_64__ && !defined __ILP32__) || (defined _M_X64 && !defined _M_ARM64EC)
#define TARGET_X86_64 1
#else
#define TARGET_X86_64 0
#endif

#ifdef __aarch64__
#define TARGET_AARCH64 1
#else
#define TARGET_AARCH64 0
#endif

#endif
