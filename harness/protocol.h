/* The protocol between sigbench and a worker or firmware; sigbench/link/protocol.py is its twin.
 *
 * A frame is the byte 0xA5, a type, a 32-bit length, that many bytes, and the CRC-32 of type,
 * length and bytes. Integers are little-endian. The far side sends READY once. It then answers each
 * command with any number of frames, of which DONE is the last.
 */
#ifndef SB_PROTOCOL_H
#define SB_PROTOCOL_H

#define SB_PROTOCOL_VERSION 1
#define SB_FRAME_START 0xA5

/* Commands of every platform, with their payloads. */
enum {
    SB_COMMAND_SEED = 1,    /* a 32-byte key, then bytes that the random stream gives first */
    SB_COMMAND_SECRET_KEY,  /* the secret key */
    SB_COMMAND_STATE,       /* the signer's state */
    SB_COMMAND_LOAD_SIGNER, /* nothing */
    SB_COMMAND_SIGN,        /* the message; answered by STATE, then SIGNATURE in pieces */
    SB_COMMAND_INDEX,       /* nothing; answered by INDEX */
    SB_COMMAND_UPDATE_KEY,  /* nothing; follows SIGN if the key is updated; answered by STATE */
};

/* Commands of a firmware that keeps its index in EEPROM. */
enum {
    SB_COMMAND_OPEN_COUNTER = 16, /* u16 indices in a block */
    SB_COMMAND_RESERVE,           /* nothing; sets the signer's state; answered by INDEX */
};

/* Commands of a chip. */
enum {
    SB_COMMAND_START_CLOCK = 24, /* nothing; a board times an empty call, then sends READY again */
    SB_COMMAND_PLACE_KEY,        /* u32 the public key's address in flash */
    SB_COMMAND_VERIFY_PLACED,    /* sb_placed; the last step is answered by VERIFIER_STATE if OK */
};

/* Commands of the host. A chip's verifier has VERIFIER_STATE and LOAD_VERIFIER too. Its key
 * generator has KEYGEN and SLICES, and sends PUBLIC_KEY and SECRET_TABLE in pieces. */
enum {
    SB_COMMAND_SECRET_TABLE = 32, /* the table */
    SB_COMMAND_VERIFIER_STATE,    /* the verifier's state */
    SB_COMMAND_ROLE_KEY,          /* u8 role, the keys of its holders */
    SB_COMMAND_PUBLIC_KEY,        /* u64 offset, u8 writable, the path of the file that has it */
    SB_COMMAND_KEYGEN,            /* nothing; answered by a PART for each part but the public one */
    SB_COMMAND_SLICES,            /* u64 first, u64 count */
    SB_COMMAND_SEEK,              /* u64 index; answered by STATE and VERIFIER_STATE */
    SB_COMMAND_LOAD_VERIFIER,     /* nothing */
    SB_COMMAND_VERIFY,       /* u32 length, signature, message; answered by VERIFIER_STATE if OK */
    SB_COMMAND_RECOVER,      /* as VERIFY, with the rest of the message; answered by HEAD too */
    SB_COMMAND_STATION,      /* u64 index, state, verifier's state: where timed signing may start */
    SB_COMMAND_TIME_SIGNING, /* sb_signing_plan; answered by SIGNATURE and SAMPLES */
    SB_COMMAND_TIME_KEYS,    /* sb_keys_plan; answered by SAMPLES */
    SB_COMMAND_COUNTS,       /* nothing; answered by COUNTS */
    SB_COMMAND_RELAY_ROLE,   /* u8 role: from now on, sb_ask sends its requests out; see ASK */
    SB_COMMAND_ANSWER,       /* one holder's reply; it follows ASK, and has no DONE of its own */
    SB_COMMAND_LOAD_HOLDER,  /* u8 role, u32 holder, its key */
    SB_COMMAND_SERVE,        /* a request to that holder; answered by SERVED if OK */
    SB_COMMAND_ENROL,        /* u64 signer, the role's key; answered by three of PART */
    SB_COMMAND_SIGNER_OF,    /* as VERIFY; answered by ORIGIN, without an index */
    SB_COMMAND_SELECT,       /* as VERIFY; answered by ORIGIN and NUMBER */
    SB_COMMAND_BUILD,   /* u64 signer, u64 index, u32 numbers; answered by NUMBER, ELEMENT pairs */
    SB_COMMAND_ELEMENT, /* u64 signer, u64 index, u32 number, that element */
    SB_COMMAND_TIME_COMMANDS,  /* nothing: from now on, each command is answered by a SPAN too */
    SB_COMMAND_RUN_PARTS,      /* as VERIFY; answered by a SPAN for each part */
    SB_COMMAND_TIME_VERIFYING, /* sb_signing_plan, that SIGNATURE; answered by SAMPLES */
    SB_COMMAND_CONTEXT,        /* the context string of the signer and the verifier */
    SB_COMMAND_METER,          /* nothing: from now on, each timed call is answered by PEAKS too */
    SB_COMMAND_HEAP,           /* nothing; answered by HEAP */
    SB_COMMAND_KEEP_VERIFIER,  /* u32 number, from 0: the open verifier becomes that members' key */
    SB_COMMAND_TIME_MANY,      /* see host/many.h */
};

enum {
    SB_REPLY_READY = 128,    /* u8 protocol version, u8 SB_HAS_* bits */
    SB_REPLY_DONE,           /* i32 what the plugin returned, u8 SB_FAULT_* */
    SB_REPLY_STATE,          /* the signer's state */
    SB_REPLY_SIGNATURE,      /* the next bytes of the signature */
    SB_REPLY_INDEX,          /* u64 */
    SB_REPLY_VERIFIER_STATE, /* the verifier's state */
    SB_REPLY_PART,           /* secret key, table, state, verifier's state, then each role's keys */
    SB_REPLY_HEAD,           /* the recovered part of a message */
    SB_REPLY_SAMPLES,        /* an array of sb_sample */
    SB_REPLY_PROGRESS,       /* u64 done, u64 total */
    SB_REPLY_BLAME,          /* u32 role, u32 holder */
    SB_REPLY_WHERE,   /* u32 operation, u64 index, u32 call, u32 calls: of a timing's failure */
    SB_REPLY_LOADED,  /* a load's sb_reading, and i64 the heap that it kept; on the host */
    SB_REPLY_COUNTS,  /* sb_counts, since the last time */
    SB_REPLY_REQUEST, /* the request to the next holder of a relayed role */
    SB_REPLY_ASK,     /* u8 role: its requests are complete, and each now awaits an ANSWER */
    SB_REPLY_SERVED,  /* a holder's reply */
    SB_REPLY_ORIGIN,  /* u64 signer, u64 index */
    SB_REPLY_NUMBER,  /* the u32 numbers of elements */
    SB_REPLY_ELEMENT, /* the element whose number came before */
    SB_REPLY_SPAN,    /* sb_span */
    SB_REPLY_PEAKS,   /* sb_peaks */
    SB_REPLY_HEAP,    /* i64 the bytes in use, or 0 where the C library does not say */
};

/* What a board sends around each timed call, once its clock has been started. */
enum {
    SB_REPLY_TIMING = 192, /* the lowest address of the stack before the call */
    SB_REPLY_LAP,          /* its timers and the lowest address written, for its driver */
};

/* What a chip's key generator sends besides each PART. */
enum {
    SB_REPLY_PUBLIC_KEY = 200,
    SB_REPLY_SECRET_TABLE,
};

enum {
    SB_HAS_LOAD_SIGNER = 1 << 0,
    SB_HAS_LOAD_VERIFIER = 1 << 1,
    SB_HAS_SEEK = 1 << 2,
    SB_HAS_CYCLE_COUNTER = 1 << 3,
    SB_HAS_TICK_COUNTER = 1 << 4,
    SB_HAS_COARSE_CPU_CLOCK = 1 << 5, /* so time without the CPU cannot be left out */
};

/* What the harness itself found wrong. */
enum {
    SB_FAULT_NONE,
    SB_FAULT_FRAME,    /* a damaged, unknown or wrongly sized command */
    SB_FAULT_OVERRUN,  /* a write past the signature buffer */
    SB_FAULT_LENGTH,   /* a signature longer than declared */
    SB_FAULT_INDEX,    /* the index did not advance by one */
    SB_FAULT_LATE,     /* a streaming signer wrote before it had advanced its index */
    SB_FAULT_RECOVERY, /* the recovered bytes are not the message's */
    SB_FAULT_BUFFER,   /* a write past a key, a state, a cache or a reply */
    SB_FAULT_MESSAGE,  /* the plugin changed the message that it was given */
    SB_FAULT_COUNTER,  /* the counter in EEPROM gave an error */
    SB_FAULT_PROCESS,  /* a child process is still there after a timing */
};

#endif
