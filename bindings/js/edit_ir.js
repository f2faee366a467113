// Usage: node edit_ir.js before|after FILE.ll
// Edits LLVM's IR, before or after it is optimised, so that passing and copying small structs takes
// less WebAssembly. No arithmetic changes.
import { readFileSync, writeFileSync } from "node:fs";

const typeName = String.raw`(?:%"[^"]*"|[^(),]*)`;
const byValue = new RegExp(String.raw`byval\(${typeName}\)`, "g");
const byValueArgument = new RegExp(String.raw`${byValue.source} align \d+ (%\d+)`, "g");
const local = new RegExp(String.raw`^ {2}(%\d+) = alloca (${typeName}),`);

// Clang copies a struct that is passed by value to a temporary, and does not say when that dies.
// Once LLVM knows, the temporaries of a function share their stack slots.
function markTemporaries(lines, typed) {
  const locals = new Map();
  let block = 0;
  lines.forEach((line, at) => {
    if (!line.startsWith(" ")) ++block;
    for (const name of line.match(/%\d+/g) ?? []) {
      const uses = locals.get(name);
      if (!uses) continue;
      uses.first ??= { at, block };
      uses.last = { at, block };
    }
    const [, name, type] = local.exec(line) ?? [];
    if (name) locals.set(name, { type });
  });
  const edited = [...lines];
  lines.forEach((line, at) => {
    for (const [, name] of line.matchAll(byValueArgument)) {
      const { type, first, last } = locals.get(name) ?? {};
      if (last?.at !== at || first.block !== last.block) continue;
      const bytes = `%bytes${name.slice(1)}`;
      const cast = typed ? `${bytes} = bitcast ${type}* ${name} to i8*\n` : "";
      const rest = typed ? `p0i8(i64 -1, i8* ${bytes})` : `p0(i64 -1, ptr ${name})`;
      const mark = (end) => `call void @llvm.lifetime.${end}.${rest}`;
      edited[first.at] = `${cast}${mark("start")}\n${edited[first.at]}`;
      edited[at] += `\n${mark("end")}`;
    }
  });
  return edited;
}

function before(text) {
  const typed = text.includes("@llvm.lifetime.start.p0i8("); // Until LLVM 14, pointers had types.
  const edit = (body) => markTemporaries(body.split("\n"), typed).join("\n");
  return (
    text
      .replace(/^define .*\{\n[^]*?^\}$/gm, edit)
      // With `byval`, the temporary would be copied once more. The callee may as well own it.
      .replace(byValue, "noalias")
      // Use only the extensions that were asked for, whatever this LLVM takes for granted.
      .replaceAll('"target-cpu"="generic"', '"target-cpu"="mvp"')
  );
}

// Outside the kernels, the functions of copies.cpp copy small structs. A call is shorter than the
// loads and stores, and faster than `memory.copy`.
function after(text) {
  const sizes = [16, 24, 32, 40, 48, 56, 64];
  const copy = new RegExp(
    String.raw`@llvm\.memcpy\.p0\.p0\.i32\((.*), i32 (${sizes.join("|")}), i1 false\)`,
    "g",
  );
  const edited = text.replace(/^; Function Attrs:.* minsize.*\ndefine [^]*?^\}$/gm, (body) =>
    body.replace(copy, "@copy_$2($1)"),
  );
  return edited + sizes.map((size) => `declare void @copy_${size}(ptr, ptr)\n`).join("");
}

const [stage, file] = process.argv.slice(2);
writeFileSync(file, { before, after }[stage](readFileSync(file, "latin1")), "latin1");
