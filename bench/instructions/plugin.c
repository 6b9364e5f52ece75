/* A QEMU plugin that prints how many instructions a single-threaded guest executed.
 * Debian has no qemu-plugin.h, so the few entry points used, those of QEMU 7.2, are declared here.
 */
#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>

typedef struct qemu_plugin_tb block;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*callback)(uint64_t, block *));
void qemu_plugin_register_vcpu_tb_exec_inline(block *code, int operation, void *sum, uint64_t add);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*callback)(uint64_t, void *), void *user);
size_t qemu_plugin_tb_n_insns(const block *code);
int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv);

enum { INLINE_ADD_U64 = 0 };

int qemu_plugin_version = 1;
static uint64_t executed;

static void on_translate(uint64_t id, block *code)
{
    (void)id;
    qemu_plugin_register_vcpu_tb_exec_inline(code, INLINE_ADD_U64, &executed,
                                             qemu_plugin_tb_n_insns(code));
}

static void on_exit_report(uint64_t id, void *user)
{
    (void)id, (void)user;
    fprintf(stderr, "instructions: %" PRIu64 "\n", executed);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv)
{
    (void)info, (void)argc, (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate);
    qemu_plugin_register_atexit_cb(id, on_exit_report, NULL);
    return 0;
}
