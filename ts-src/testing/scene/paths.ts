/** One step of a path in the hierarchy. Siblings of one name are numbered from 0. */
export interface Segment {
  readonly name: string;
  readonly number: number | undefined;
}

/** Reads "Crate" or "Crate[2]". In a name, %, /, [ and # are percent-encoded, as in the ids of saves. */
export function readSegment(segment: string): Segment {
  const [, name, number] = /^(.*?)(?:\[(\d+)\])?$/s.exec(segment) as string[];
  return {
    name: name.replace(/%(25|2F|5B|23)/g, decodeURIComponent),
    number: number ? Number(number) : undefined,
  };
}

export interface Named {
  readonly path: string;
  readonly segment: Segment;
  readonly parent: Named | undefined;
}

/** Whether the query is the object's name, or the end of its path. With a "/" first, it is the whole path. */
export function matcher(query: string): (object: Named) => boolean {
  const isWhole = query.startsWith("/");
  const steps = query.slice(Number(isWhole)).split("/").map(readSegment).reverse();
  return (object) => {
    if (object.segment.name === query) return true;
    let at: Named | undefined = object;
    for (const { name, number } of steps) {
      if (at?.segment.name !== name || (number !== undefined && number !== (at.segment.number ?? 0)))
        return false;
      at = at.parent;
    }
    return !(isWhole && at);
  };
}
