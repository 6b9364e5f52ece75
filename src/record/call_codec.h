/* How calls and answers are stored, field by field. */
#ifndef COLLI_SRC_CALL_CODEC_H
#define COLLI_SRC_CALL_CODEC_H

#include "record/call.h"
#include "record/codec.h"

payload_coder colli_code_question, colli_code_answer;

/* RECORD_COLLIDER and RECORD_CHARACTER, each stored as the call_question that would create it. */
payload_coder colli_code_existing_collider, colli_code_existing_character;

#endif
