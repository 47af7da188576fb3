// Calls one function of the student's.
// Arguments: the file, the function, what its parameters get, and "line" or "boards" for the form of the replies.
const [file, dotted, roles, form] = process.argv.splice(2);
const calls = require("fs").readFileSync(0, "utf8").split("\n").filter((line) => line.trim());
const write = process.stdout.write.bind(process.stdout);
const exit = process.exit.bind(process);
const exited = new Error("it ended the program without returning");
process.stdout.write = () => true;
process.exit = () => {
  throw exited;
};

// A script for a web page may define its function as `window.name`.
if (/^window\.\w+ *= *function/m.test(require("fs").readFileSync(file, "utf8"))) globalThis.window = globalThis;

function find(n) {
  const method = dotted.split(".")[1];
  const found = globalThis.graderFind();
  if (!method) return found;
  const owner = found[method] ? found : new found(n);
  return owner[method].bind(owner);
}

const isList = (value) => typeof value === "object" && value !== null;
const cells = (value) => (isList(value) ? Array.from(value).flatMap(cells) : [Number(value)]);

function reply([n, rows, columns, ...values]) {
  if (rows === undefined) {
    const count = find(n)(n);
    return ["number", "bigint"].includes(typeof count) ? String(count) : "null";
  }
  const row = (_, index) => values.slice(index * columns, (index + 1) * columns);
  const board = rows ? Array.from({ length: rows }, row) : values;
  const result = find(n)(...roles.split(",").map((role) => ({ board, n, unused: 0 })[role]));
  if (result === null || (isList(result) && result.length === 0)) return "null";
  if (isList(result)) return ["void", ...cells(result)].join(" ");
  return [result === undefined ? "void" : Number(result), ...cells(board)].join(" ");
}

function draw(part) {
  if (typeof part === "string") return part + (part.length > 1 ? "\n" : " ");
  return isList(part) ? Array.from(part, draw).join("") + "\n" : `${Number(part)} `;
}

function answer() {
  if (form === "boards") {
    const n = Number(calls[0]);
    const boards = Array.from(find(n)(n) || []);
    return write(`${boards.map(draw).join("")}${boards.length} solutions\n`, () => exit(0));
  }
  for (const line of calls) {
    try {
      write(reply(line.trim().split(" ").map(Number)) + "\n");
    } catch (error) {
      if (error === exited) return write(`error ${error.message}\n`, () => exit(1));
      console.error(error);
      write(`error ${String(error).replace(/\n/g, " ")}\n`);
    }
  }
  write("", () => exit(0));
}

// The file's own work gets no input, and may well fail for that; its functions are defined all the same.
import(require("url").pathToFileURL(file))
  .catch(() => {})
  .then(answer)
  .catch((error) => {
    console.error(error);
    exit(1);
  });
