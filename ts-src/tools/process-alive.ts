/** Whether a process has this id. A Unity editor that crashed leaves its id behind in its marker files. */
export function isProcessAlive(id: number): boolean {
  try {
    // Signal 0 is never delivered. It only checks that the process exists.
    return id > 0 && process.kill(id, 0);
  } catch {
    return false;
  }
}
