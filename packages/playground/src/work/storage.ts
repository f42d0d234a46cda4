// The browser's storage, which may be full or forbidden.
//
// Invariant: nothing here throws.

type Area = "localStorage" | "sessionStorage";

function attempt<Result>(area: Area, act: (storage: Storage) => Result): Result | undefined {
  try {
    return act(window[area]);
  } catch {
    return undefined;
  }
}

export function read(area: Area, key: string): string | undefined {
  return attempt(area, (storage) => storage.getItem(key)) ?? undefined;
}

export function keys(area: Area): string[] {
  return attempt(area, Object.keys) ?? [];
}

/** Without a value, it removes the key. Gives whether that worked. */
export function write(area: Area, key: string, value?: string): boolean {
  const change = (storage: Storage) => {
    if (value === undefined) storage.removeItem(key);
    else storage.setItem(key, value);
    return true;
  };
  return attempt(area, change) ?? false;
}
