/* Every command, in the order of the help. */
#include "cli/tb-command.h"

const TbCommand *const tb_commands[] = { &tb_command_check,        &tb_command_fix,
                                         &tb_command_render,       &tb_command_compare,
                                         &tb_command_diff,         &tb_command_probe,
                                         &tb_command_seams,        &tb_command_diagnose,
                                         &tb_command_export,       &tb_command_lesson,
                                         &tb_command_check_driver, &tb_command_devices,
                                         &tb_command_bench,        NULL };
