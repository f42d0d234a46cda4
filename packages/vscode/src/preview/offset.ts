// Keeps a place in a text while that is edited.

export interface Change {
  rangeOffset: number;
  rangeLength: number;
  text: string;
}

/**
 * Where `offset` is after `changes`, each of which speaks of the text that those before it have left. Within a
 * replaced range it keeps its distance from the start, so that it survives a file's reload.
 */
export function moved(offset: number, changes: readonly Change[]): number {
  return changes.reduce((at, { rangeOffset, rangeLength, text }) => {
    const isBehind = at > rangeOffset && at >= rangeOffset + rangeLength;
    return isBehind ? at + text.length - rangeLength : Math.min(at, rangeOffset + text.length);
  }, offset);
}
