// Reads a recording by docs/formats.md alone, so that the page is judged by other code than colli's.
const [TICK, CALL, ANSWER] = [2, 9, 11];
const CHARACTER_WALK = 18;
const [ON_GROUND, CRUSHED] = [1, 16];

/** Each whole record. Its payload shares the file's bytes. */
export function readRecords(file) {
  const records = [];
  for (let offset = 16; offset + 12 <= file.length; offset += records.at(-1).bytes.length) {
    const end = offset + 12 + 4 * file.readUInt32LE(offset + 4);
    if (end > file.length) break;
    const bytes = file.subarray(offset, end);
    records.push({ offset, bytes, tag: bytes.readUInt32LE(0), payload: bytes.subarray(8, -4) });
  }
  return records;
}

/** Mends the checksum of a record that was changed. */
export function seal({ bytes }) {
  let sum = 1;
  for (let at = 0; at < bytes.length - 4; at += 4)
    sum = Math.imul(((sum << 13) | (sum >>> 19)) ^ bytes.readUInt32LE(at), 0x9e3779b1);
  bytes.writeInt32LE(sum, bytes.length - 4);
}

/** The answers to colli_character_walk, by tick and then by character. */
export function readMoves(file) {
  const ticks = [[]];
  let call;
  for (const record of readRecords(file)) {
    if (record.tag === TICK) ticks.push([]);
    if (record.tag === CALL) call = record.payload;
    if (record.tag !== ANSWER || call.readUInt32LE(0) !== CHARACTER_WALK) continue;
    const word = (index) => record.payload.readUInt32LE(4 * index);
    const vector = (index) => [0, 1, 2].map((i) => record.payload.readFloatLE(4 * (index + i)) + 0);
    const ground = word(4) & ON_GROUND && !(word(4) & CRUSHED)
      ? { point: vector(17), normal: vector(20), part: word(26) }
      : undefined;
    ticks.at(-1)[call.readUInt32LE(4)] =
      { record, position: vector(1), flags: word(4), stepped: vector(5)[0], ground };
  }
  return ticks.slice(0, -1);
}
