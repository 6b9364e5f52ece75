/* How calls and answers are stored, field by field, so that no struct's layout matters. */
#ifndef COLLI_SRC_CALL_CODEC_H
#define COLLI_SRC_CALL_CODEC_H

#include "record/call.h"
#include "record/codec.h"

payload_coder colli_code_question, colli_code_answer;

/* The payloads of RECORD_COLLIDER and RECORD_CHARACTER, as the call_question that would make them.
 */
payload_coder colli_code_existing_collider, colli_code_existing_character;

#endif
