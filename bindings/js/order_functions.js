// Usage: node order_functions.js IN.wasm OUT.wasm
// Puts functions that are alike, such as the 2D and 3D forms of a template, next to each other.
// Gzip looks back only 32 KB for repeats. Nothing changes but the numbers of functions and
// of their locals, and the alignment hints.
import { readFileSync, writeFileSync } from "node:fs";

// Window sizes, in bytes. A repeat scores once for each window that it is within, so near repeats
// score more. The previous body is within all of them.
const windowSizes = [
  { bytes: 28000, worth: 2 },
  { bytes: 4000, worth: 1 },
  { bytes: 0, worth: 1 },
];
const runBytes = 5; // How long a repeat is.

// The first number for locals of each type: i32, f64, v128, i64 and f32.
const firstLocals = new Map([
  [0x7f, 8],
  [0x7c, 16],
  [0x7b, 40],
  [0x7e, 48],
  [0x7d, 56],
]);

const section = { types: 1, functions: 3, exports: 7, start: 8, elements: 9, code: 10 };

class Reader {
  at = 0;
  references = []; // Where functions' numbers were met.

  constructor(bytes) {
    this.bytes = bytes;
  }
  get done() {
    return this.at >= this.bytes.length;
  }
  byte() {
    return this.bytes[this.at++];
  }
  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (!(byte & 128)) return value;
    }
  }
  numbers(count) {
    for (let i = 0; i < count; ++i) this.number();
  }
  sized() {
    const size = this.number();
    return this.bytes.subarray(this.at, (this.at += size));
  }
  list(read) {
    return Array.from({ length: this.number() }, read);
  }
  reference() {
    this.references.push({ from: this.at, target: this.number(), to: this.at });
  }
}

function encoded(number) {
  return Buffer.from(number < 128 ? [number] : [(number & 127) | 128, ...encoded(number >> 7)]);
}
const sized = (bytes) => Buffer.concat([encoded(bytes.length), bytes]);
const listed = (items) => Buffer.concat([encoded(items.length), ...items]);
const within = (value, first, last) => value >= first && value <= last;

function unknown(what) {
  throw new Error(`Unknown in the WebAssembly: ${what}`);
}

function readVectorInstruction(reader) {
  const code = reader.number();
  if (code <= 0x0b || within(code, 0x5c, 0x5d))
    reader.numbers(2); // Loads and stores.
  else if (code <= 0x0d)
    reader.at += 16; // A constant or a shuffle.
  else if (within(code, 0x15, 0x22))
    reader.numbers(1); // A lane.
  else if (within(code, 0x54, 0x5b)) reader.numbers(3); // A lane's load or store.
}

function readInstruction(reader) {
  const code = reader.byte();
  if (code === 0x10)
    reader.reference(); // A call.
  else if (code === 0x0e)
    reader.numbers(reader.number() + 1); // A table of branches.
  else if (code === 0x11 || within(code, 0x28, 0x3e))
    reader.numbers(2); // Through a pointer.
  else if (within(code, 0x02, 0x04) || within(code, 0x0c, 0x0d))
    reader.numbers(1); // Control.
  else if (within(code, 0x20, 0x24) || within(code, 0x3f, 0x42))
    reader.numbers(1); // Values.
  else if (code === 0x43)
    reader.at += 4; // A float.
  else if (code === 0x44)
    reader.at += 8; // A double.
  else if (code === 0xfd) readVectorInstruction(reader);
  else if (code === 0xfc) {
    const second = reader.number(); // Up to 7 conversions, then 10 to copy and 11 to fill.
    if (within(second, 10, 11)) reader.numbers(12 - second);
    else if (second > 7) unknown(`instruction 252 ${second}`);
  } else if (
    !within(code, 0x45, 0xc4) &&
    ![0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a, 0x1b].includes(code)
  )
    unknown(`instruction ${code}`);
}

function readBody(bytes) {
  const reader = new Reader(bytes);
  reader.numbers(2 * reader.number()); // The locals.
  while (!reader.done) readInstruction(reader);
  return reader;
}

// Declares unused locals, so that a number means a local of the same type in most functions,
// whatever their parameters. More of their code is then alike.
function withUniformLocals(bytes, parameterCount) {
  const reader = new Reader(Buffer.from(bytes));
  let [before, after] = [parameterCount, parameterCount];
  const groups = reader.list(() => {
    const count = reader.number();
    return { count, type: reader.byte(), first: (before += count) - count };
  });
  const numbers = [];
  const declarations = groups
    .sort((a, b) => firstLocals.get(a.type) - firstLocals.get(b.type))
    .map(({ count, type, first }) => {
      const unused = Math.max(0, firstLocals.get(type) - after);
      after += unused;
      for (let i = 0; i < count; ++i) numbers[first + i] = after++;
      return Buffer.concat([encoded(unused + count), Buffer.from([type])]);
    });
  if (after > 128) return bytes; // Numbers would take two bytes.
  const code = reader.bytes.subarray(reader.at);
  for (const walk = new Reader(code); !walk.done;) {
    const at = walk.at;
    readInstruction(walk);
    if (within(code[at], 0x20, 0x22)) code[at + 1] = numbers[code[at + 1]] ?? code[at + 1];
  }
  return Buffer.concat([listed(declarations), code]);
}

// Loads and stores work alike with any alignment hint, and compress better with the same one.
function withoutAlignment(bytes) {
  const reader = new Reader(Buffer.from(bytes));
  reader.numbers(2 * reader.number()); // The locals.
  const code = reader.bytes;
  while (!reader.done) {
    const at = reader.at;
    readInstruction(reader);
    if (within(code[at], 0x28, 0x3e)) code[at + 1] = 0;
    else if (code[at] === 0xfd && (code[at + 1] <= 0x0b || within(code[at + 1], 0x54, 0x5d)))
      code[at + 2] = 0;
  }
  return code;
}

function readParameterCount(reader) {
  reader.byte();
  const count = reader.number();
  reader.numbers(count);
  reader.numbers(reader.number()); // The results.
  return count;
}

// Finds the functions' numbers in a section other than the code.
function readReferences(id, reader) {
  if (id === section.start) reader.reference();
  if (id === section.exports)
    reader.list(() => {
      reader.sized();
      if (reader.byte() === 0) reader.reference();
      else reader.number();
    });
  if (id === section.elements)
    reader.list(() => {
      if (reader.number() !== 0) unknown("a kind of table");
      readInstruction(reader); // The offset,
      readInstruction(reader); // and its end.
      reader.list(() => reader.reference());
    });
}

function renumbered({ bytes, references }, numberOf) {
  const parts = [];
  let at = 0;
  for (const { from, target, to } of references) {
    parts.push(bytes.subarray(at, from), encoded(numberOf(target)));
    at = to;
  }
  return Buffer.concat([...parts, bytes.subarray(at)]);
}

// Greedy ordering: repeatedly takes the body that most repeats what came shortly before it.
function orderBySimilarity(bodies) {
  const runs = new Map();
  const items = bodies.map((body) => ({ body, runs: new Set(), repeats: 0 }));
  for (const item of items) {
    const text = item.body.bytes.toString("latin1");
    for (let at = 0; at + runBytes <= text.length; ++at) {
      const key = text.slice(at, at + runBytes);
      if (!runs.has(key)) runs.set(key, { holders: new Set() });
      runs.get(key).holders.add(item);
      item.runs.add(runs.get(key));
    }
  }
  // Rare runs weigh more than common ones, and large bodies gain more. The exponents are empirical.
  for (const run of runs.values()) run.weight = run.holders.size ** -0.5;
  for (const item of items) {
    const shared = [...item.runs].filter(({ holders }) => holders.size > 1);
    item.total = shared.reduce((sum, { weight }) => sum + weight, 0.001) ** 0.8;
  }
  const count = ({ held, worth }, item, change) => {
    for (const run of item.runs) {
      const before = held.get(run) ?? 0;
      held.set(run, before + change);
      if (before && before + change) continue;
      for (const holder of run.holders) holder.repeats += change * run.weight * worth;
    }
  };
  const windows = windowSizes.map(({ bytes, worth }) => ({
    room: bytes,
    worth,
    oldest: 0,
    held: new Map(),
  }));
  const left = new Set(items);
  const order = [];
  while (left.size) {
    let best;
    for (const item of left)
      if (!best || item.repeats * best.total > best.repeats * item.total) best = item;
    left.delete(best);
    order.push(best);
    for (const window of windows) {
      count(window, best, 1);
      window.room -= best.body.bytes.length;
      while (window.room < 0 && order[window.oldest] !== best) {
        const dropped = order[window.oldest++];
        count(window, dropped, -1);
        window.room += dropped.body.bytes.length;
      }
    }
  }
  return order.map(({ body }) => body);
}

const [input, output] = process.argv.slice(2);
const file = new Reader(readFileSync(input));
const header = file.bytes.subarray(0, (file.at = 8));
const sections = new Map();
while (!file.done) {
  const id = file.byte();
  const reader = new Reader(file.sized());
  if (id !== 0) sections.set(id, reader); // Names and the like would no longer fit.
}

const imported = WebAssembly.Module.imports(new WebAssembly.Module(file.bytes)).filter(
  ({ kind }) => kind === "function",
).length;
const [code, types] = [sections.get(section.code), sections.get(section.functions)];
const signatures = sections.get(section.types);
const parameterCounts = signatures.list(() => readParameterCount(signatures));
const typeOf = types.list(() => types.number());
const bodies = code.list((_, i) => {
  const bytes = withUniformLocals(withoutAlignment(code.sized()), parameterCounts[typeOf[i]]);
  const body = readBody(bytes);
  return Object.assign(body, { type: typeOf[i] });
});

const order = orderBySimilarity(bodies);
order.forEach((body, i) => (body.place = imported + i));
const numberOf = (old) => (old < imported ? old : bodies[old - imported].place);

function rewritten(id, reader) {
  if (id === section.functions) return listed(order.map(({ type }) => encoded(type)));
  if (id === section.code) return listed(order.map((body) => sized(renumbered(body, numberOf))));
  readReferences(id, reader);
  return renumbered(reader, numberOf);
}

const parts = [...sections].flatMap(([id, reader]) => [encoded(id), sized(rewritten(id, reader))]);
const result = Buffer.concat([header, ...parts]);
await WebAssembly.compile(result); // Throws unless it is valid.
writeFileSync(output, result);
