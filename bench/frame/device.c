/* Names the CPU and the compiler. The only file here that goes beyond ISO C, and only if it can. */
#define _POSIX_C_SOURCE 200112L

#include "frame/frame.h"

#include <stdio.h>
#include <string.h>

#if defined(_WIN32)
#include <io.h>
#elif defined(__unix__) || defined(__APPLE__)
#include <unistd.h>
#endif

#if (defined(__x86_64__) || defined(__i386__)) && defined(__GNUC__) && !defined(__TINYC__)
#include <cpuid.h>
#define HAS_CPUID 1
#endif

/* Read /proc only on Linux. On other targets it may describe the host of an emulator. */
#ifdef __linux__
#define IS_LINUX true
#else
#define IS_LINUX false
#endif

#define QUOTE(text) #text
#define VALUE_OF(macro) QUOTE(macro)

#if defined(__clang__)
#define COMPILER "clang " VALUE_OF(__clang_major__) "." VALUE_OF(__clang_minor__)
#elif defined(__TINYC__)
#define COMPILER "tcc " VALUE_OF(__TINYC__)
#elif defined(__GNUC__)
#define COMPILER "gcc " VALUE_OF(__GNUC__) "." VALUE_OF(__GNUC_MINOR__)
#elif defined(_MSC_VER)
#define COMPILER "MSVC " VALUE_OF(_MSC_VER)
#else
#define COMPILER "unknown"
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define TARGET "x86-64"
#elif defined(__i386__) || defined(_M_IX86)
#define TARGET "x86"
#elif defined(__aarch64__) || defined(_M_ARM64)
#define TARGET "aarch64"
#elif defined(__ARM_ARCH) && defined(__SOFTFP__)
#define TARGET "armv" VALUE_OF(__ARM_ARCH) " without an FPU"
#elif defined(__ARM_ARCH)
#define TARGET "armv" VALUE_OF(__ARM_ARCH)
#elif defined(__powerpc__)
#define TARGET "powerpc"
#elif defined(__mips__)
#define TARGET "mips"
#elif defined(__sh__)
#define TARGET "superh"
#elif defined(__wasm__)
#define TARGET "wasm"
#else
#define TARGET "unknown"
#endif

static void copy_trimmed(char to[TEXT_SIZE], const char *from)
{
    from += strspn(from, " \t");
    size_t length = strlen(from);
    while (length && strchr(" \t\r\n", from[length - 1])) length--;
    snprintf(to, TEXT_SIZE, "%.*s", (int)length, from);
}

static bool name_from_cpuid(char name[TEXT_SIZE])
{
#ifdef HAS_CPUID
    unsigned brand[13] = {0};
    for (unsigned i = 0; i < 3; i++) {
        unsigned *words = brand + 4 * i;
        if (!__get_cpuid(0x80000002u + i, words, words + 1, words + 2, words + 3)) return false;
    }
    copy_trimmed(name, (const char *)brand);
#endif
    return name[0] != '\0';
}

static void name_from_linux(char name[TEXT_SIZE])
{
    static const char *const keys[] = {"model name", "Processor", "cpu model", "cpu", "CPU part"};
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (!file) return;
    char line[256], key[TEXT_SIZE];
    while (!name[0] && fgets(line, sizeof line, file)) {
        char *colon = strchr(line, ':');
        if (!colon) continue;
        *colon = '\0';
        copy_trimmed(key, line);
        for (size_t i = 0; i < BENCH_COUNT(keys); i++)
            if (strcmp(key, keys[i]) == 0) copy_trimmed(name, colon + 1);
    }
    fclose(file);
}

void describe_device(run *r)
{
    r->cpu[0] = '\0';
    if (!name_from_cpuid(r->cpu) && IS_LINUX) name_from_linux(r->cpu);
    if (!r->cpu[0]) copy_trimmed(r->cpu, "unknown");
    copy_trimmed(r->target, TARGET);
    copy_trimmed(r->compiler, COMPILER);
    copy_trimmed(r->simd, colli_simd_name());
}

bool stderr_is_terminal(void)
{
#if defined(_WIN32)
    return _isatty(2);
#elif defined(__unix__) || defined(__APPLE__)
    return isatty(STDERR_FILENO);
#else
    return false;
#endif
}
