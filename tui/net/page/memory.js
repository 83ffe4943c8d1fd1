// What a browser remembers. A browser that is set to keep nothing still plays, until it is reloaded.

function shelf(storage) {
  const held = new Map();
  return {
    get(key) {
      try {
        return JSON.parse(window[storage].getItem(`paizhuo-${key}`));
      } catch {
        return held.get(key) ?? null;
      }
    },
    set(key, value) {
      try {
        window[storage].setItem(`paizhuo-${key}`, JSON.stringify(value));
      } catch {
        held.set(key, value);
      }
    },
  };
}

export const browser = shelf("localStorage");
export const tab = shelf("sessionStorage");
