// Runs the compiler's heavy functions in a worker, one at a time.
//
// Invariant: every call settles. One that overruns its time ends the worker, and the next starts another.

import { SkslError } from "skslc";

import { messageOf } from "./dom.js";
import type { Functions, Job, Reply } from "./worker.js";

export interface Places {
  /** The URL of the bundle of `worker.ts`. */
  worker: string;
  /** The absolute URL of `full_bg.wasm`. */
  wasm: string;
}

const STOPPED = "this was stopped";

type Result<Name extends keyof Functions> = Awaited<ReturnType<Functions[Name]>>;

export class Compiler {
  #worker?: Worker;
  #queue: Promise<unknown> = Promise.resolve();
  /** Rejects the call that is running. */
  #reject?: (error: Error) => void;
  #stops = 0;

  constructor(
    private readonly places: Places,
    private readonly seconds: number,
  ) {}

  call<Name extends keyof Functions>(name: Name, ...[source, options]: Parameters<Functions[Name]>): Promise<Result<Name>> {
    const stops = this.#stops;
    const result = this.#queue.then(() => {
      if (stops !== this.#stops) throw new Error(STOPPED);
      return this.#run({ wasm: this.places.wasm, name, source, options: options ?? {} });
    });
    this.#queue = result.catch(() => undefined);
    return result as Promise<Result<Name>>;
  }

  /** Rejects the calls so far. */
  stop(): void {
    this.#stops++;
    if (this.#reject) this.#end(new Error(STOPPED));
  }

  #end(error: Error): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#reject?.(error);
  }

  #run(job: Job): Promise<unknown> {
    const worker = (this.#worker ??= new Worker(this.places.worker));
    let timer: number | undefined;
    const result = new Promise((resolve, reject) => {
      this.#reject = reject;
      worker.onerror = () => {
        this.#end(new Error("the compiler could not be loaded"));
      };
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        const overrun = () => {
          this.#end(new Error(`${STOPPED} after ${String(this.seconds)} seconds`));
        };
        if ("started" in data) timer = self.setTimeout(overrun, this.seconds * 1000);
        else if ("value" in data) resolve(data.value);
        else reject(new SkslError(data.message, data.diagnostics));
      };
      worker.postMessage(job);
    });
    return result.finally(() => {
      clearTimeout(timer);
      this.#reject = undefined;
    });
  }
}

/** Why a call has failed, in one line. */
export function refusal(error: unknown, hidesLines = false): string {
  const first = error instanceof SkslError ? error.diagnostics.find(({ severity }) => severity === "error") : undefined;
  if (!first) return messageOf(error);
  const line = first.labels.find((label) => label.primary)?.line;
  return line === undefined || hidesLines ? messageOf(first.message) : `Line ${String(line)}: ${first.message}`;
}
