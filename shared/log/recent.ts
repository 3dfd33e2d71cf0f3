/**
 * A map that forgets its older half whenever it is full. Dropping a whole generation keeps each step cheap, where
 * deleting the first key of a `Map` again and again does not.
 */
export class Recent<Value> {
  readonly #half: number;
  readonly #onForget: ((values: Iterable<Value>) => void) | undefined;
  #newer = new Map<string, Value>();
  #older = new Map<string, Value>();

  /** At least the last `size` keys are kept. */
  constructor(size: number, onForget?: (values: Iterable<Value>) => void) {
    this.#half = size;
    this.#onForget = onForget;
  }

  get(key: string): Value | undefined {
    return this.#newer.get(key) ?? this.#older.get(key);
  }

  set(key: string, value: Value): void {
    if (this.#newer.size >= this.#half) {
      const forgotten = this.#older;
      this.#older = this.#newer;
      this.#newer = new Map();
      this.#onForget?.(forgotten.values());
    }
    this.#newer.set(key, value);
  }

  delete(key: string): void {
    this.#newer.delete(key);
    this.#older.delete(key);
  }
}
