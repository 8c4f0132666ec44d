// As much of `Headers`, `Response` and `FormData` as the vendors' SDKs use. Touching any of Node's own loads
// undici, which costs more than the rest of start-up. The build points the SDKs here (scripts/build/sdk-aliases.mjs).

export type HeadersSource = Iterable<readonly string[]> | Record<string, string | string[] | undefined>;

export class Headers {
  readonly #values = new Map<string, string>();

  constructor(source: HeadersSource = []) {
    for (const [name, value] of Symbol.iterator in source ? source : Object.entries(source)) {
      if (name !== undefined && value !== undefined) this.append(name, String(value));
    }
  }

  get(name: string): string | null {
    return this.#values.get(name.toLowerCase()) ?? null;
  }

  has(name: string): boolean {
    return this.#values.has(name.toLowerCase());
  }

  set(name: string, value: string): void {
    this.#values.set(name.toLowerCase(), String(value).trim());
  }

  append(name: string, value: string): void {
    this.set(name, this.has(name) ? `${this.get(name)}, ${value}` : value);
  }

  delete(name: string): void {
    this.#values.delete(name.toLowerCase());
  }

  forEach(visit: (value: string, name: string) => void): void {
    this.#values.forEach(visit);
  }

  entries(): IterableIterator<[string, string]> {
    return this.#values.entries();
  }

  [Symbol.iterator](): IterableIterator<[string, string]> {
    return this.entries();
  }
}

/** Some SDKs iterate over a body, and others ask it for a reader. */
function readable(chunks: AsyncIterator<Uint8Array>) {
  return {
    [Symbol.asyncIterator]: () => chunks,
    getReader: () => ({ read: () => chunks.next(), releaseLock() {} }),
  };
}

export class Response {
  readonly status: number;
  readonly ok: boolean;
  readonly headers: Headers;
  readonly body: ReturnType<typeof readable> | undefined;
  /** Hangs up, so that the server stops writing. */
  discard?: () => void;
  readonly #text: string;

  constructor(body: string | AsyncIterator<Uint8Array>, init: { status?: number; headers?: HeadersSource } = {}) {
    this.status = init.status ?? 200;
    this.ok = this.status >= 200 && this.status < 300;
    this.headers = new Headers(init.headers);
    this.body = typeof body === 'string' ? undefined : readable(body);
    this.#text = typeof body === 'string' ? body : '';
  }

  async text(): Promise<string> {
    if (!this.body) return this.#text;
    const chunks: Uint8Array[] = [];
    for await (const chunk of this.body) chunks.push(chunk);
    return Buffer.concat(chunks).toString();
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }
}

/** tongs uploads no forms. The SDKs only ask whether a body is one. */
export class FormData {}
