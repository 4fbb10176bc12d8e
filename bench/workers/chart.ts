// Times one file of bench/charts, in Node or in QuickJS.
import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";
import { getQuickJS } from "quickjs-emscripten";
import { serve, settings, time } from "./serve.js";

const SAMPLE_NANOSECONDS = 30e6;
const HELD = 5000;

interface Engine {
  run<Value>(code: string): Value;
  bytesInUse(): number;
}

const node: Engine = {
  run: (code) => runInThisContext(code),
  bytesInUse() {
    (gc as () => void)();
    return process.memoryUsage().heapUsed;
  },
};

async function quickJs(): Promise<Engine> {
  const context = (await getQuickJS()).newContext();
  // XState's default clock and logger name these.
  context.evalCode("var console = { log() {} }, setTimeout, clearTimeout;");
  return {
    run: (code) => context.unwrapResult(context.evalCode(code)).consume(context.dump),
    bytesInUse: () => Number(/memory used\s+\d+\s+(\d+)/.exec(context.runtime.dumpMemoryUsage())?.[1]),
  };
}

const { run, bytesInUse } = settings.engine === "QuickJS" ? await quickJs() : node;
run(`${readFileSync(settings.script, "utf8")}; var { crowd } = exported;`);

/** Times passes over the crowd, as many as fill a sample, and divides by the hooks that really ran. */
function timer(work: string, counter: string): () => number {
  let passes = 2;
  return () => {
    const before = run<number>(`crowd.${counter}()`);
    const nanoseconds = time(() => run(`crowd.${work}(${passes})`));
    const done = run<number>(`crowd.${counter}()`) - before;
    if (done !== passes * 1000) throw new Error(`${passes} passes of ${work} ran ${done} hooks.`);
    passes = 2 * Math.ceil((passes * SAMPLE_NANOSECONDS) / nanoseconds / 2);
    return nanoseconds / done;
  };
}

const [idle, flip] = [timer("idle", "ticks"), timer("flip", "entries")];
run(`crowd.holdAgents(${HELD})`);
const empty = bytesInUse();
run("crowd.holdMachines()");
const bytes = (bytesInUse() - empty) / HELD;
run("crowd.holdAgents(0)");

await serve(
  6,
  () => ({ idle: idle(), transition: flip(), bytes }),
  () => run("crowd.traceTransitions()"),
);
