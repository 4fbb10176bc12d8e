let rewrite = (frames: string[]): string[] => frames;

/** A dev bundle puts its .ts lines in here. */
export function rewriteFramesWith(rewriter: typeof rewrite): void {
  rewrite = rewriter;
}

/** An error's stack frames, each after a line break. */
export function framesOf({ stack }: Error, limit?: number): string {
  // V8 begins a stack with the message, and QuickJS does not.
  const frames = String(stack).match(/^ +at .*$/gm) ?? [];
  return rewrite(frames.map((frame) => frame.trim()))
    .slice(0, limit)
    .map((frame) => `\n  ${frame}`)
    .join("");
}
