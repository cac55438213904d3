#include "machine.h"

#include "chip.h"
#include "jumps.h"
#include "steps.h"

/* How often to look whether our reader lives: every few hundredths of a second. */
#define SLICE_CYCLES (UINT64_C(1) << 22)

void sb_machine_start(sb_machine *machine, const sb_image *image, uint32_t ram_bytes) {
    machine->avr = sb_chip_make(image, ram_bytes);
    machine->flash_end = image->flash_end;
    sb_survey(machine->words, image);
    sb_stack_start(&machine->stack, machine->avr, image->static_end);
    sb_stopwatch_attach(&machine->stopwatch, machine->avr, &machine->stack);
    sb_serial_attach(&machine->serial, machine->avr);
}

static void step_watched(sb_machine *machine, sb_word_kind kind) {
    avr_t *avr = machine->avr;
    switch (kind) {
    case SB_RESERVED:
        sb_report_fault("opcode", avr->pc);
    case SB_ABORT:
        sb_report_fault("abort", avr->pc);
    case SB_EXIT:
        sb_report_fault("exit", avr->pc);
    case SB_RESET:
        if (avr->cycle > 0) {
            sb_report_fault("reset", avr->pc);
        }
        break;
    case SB_MISREAD_SKIP:
        sb_step_misread_skip(avr);
        return;
    case SB_WRITES_SPL:
        sb_stack_expect_half(&machine->stack, avr, R_SPL);
        break;
    case SB_WRITES_SPH:
        sb_stack_expect_half(&machine->stack, avr, R_SPH);
        break;
    case SB_SLEEP:
    case SB_PLAIN:
        break;
    }
    sb_step(avr);
}

static void step_instrumented(sb_machine *machine, sb_word_kind kind) {
    avr_t *avr = machine->avr;
    const uint32_t from = avr->pc;
    const uint64_t since = avr->cycle;
    const bool was_timed = machine->stopwatch.phase == SB_RUNNING;
    const bool awake = avr->state == cpu_Running;
    step_watched(machine, awake ? kind : SB_PLAIN);
    const bool is_timed = machine->stopwatch.phase == SB_RUNNING;
    if (machine->notes_jumps && awake) {
        sb_jumps_note(from, avr->pc, is_timed);
    }
    if (machine->profile != NULL && was_timed && is_timed) {
        machine->profile[from / 2] += avr->cycle - since;
    }
}

static void run_until(sb_machine *machine, uint64_t cycle) {
    avr_t *avr = machine->avr;
    const bool instrumented = machine->notes_jumps || machine->profile != NULL;
    while (avr->cycle < cycle) {
        if (avr->pc >= machine->flash_end) {
            sb_report_fault("jump", avr->pc);
        }
        sb_word word = machine->words[avr->pc / 2];
        if (instrumented) {
            step_instrumented(machine, word.kind);
        } else if (avr->state != cpu_Running) {
            sb_step(avr);
        } else if (word.run > 0 && sb_is_undisturbed(avr)) {
            sb_run_unwatched(avr, word.run);
        } else {
            step_watched(machine, word.kind);
        }
        if (sb_stack_pointer(avr) != machine->stack.pointer) {
            sb_stack_follow(&machine->stack, avr);
        }
    }
}

void sb_machine_run(sb_machine *machine, uint64_t cycle_limit) {
    for (;;) {
        uint64_t spent = machine->avr->cycle - machine->serial.last_input;
        if (spent > cycle_limit) {
            sb_report_fault("hang", machine->avr->pc);
        }
        uint64_t left = cycle_limit - spent;
        run_until(machine, machine->avr->cycle + (left < SLICE_CYCLES ? left + 1 : SLICE_CYCLES));
        sb_report_check_reader();
    }
}
