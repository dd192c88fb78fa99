// Whole numbers of any size, seven bits to a byte, and JSON values behind their length.

export class ByteWriter {
  length = 0;
  private buffer = new Uint8Array(1024);

  number(value: number): void {
    this.reserve(8);
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.buffer[this.length++] = 128 + (rest % 128);
    this.buffer[this.length++] = rest;
  }

  block(bytes: Uint8Array): void {
    this.number(bytes.length);
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** `undefined` takes one byte. */
  json(value: unknown): void {
    if (value === undefined) this.number(0);
    else this.block(new TextEncoder().encode(JSON.stringify(value)));
  }

  bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  private reserve(count: number): void {
    if (this.length + count <= this.buffer.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}

export class ByteReader {
  constructor(
    private readonly buffer: Uint8Array,
    public offset = 0,
  ) {}

  get done(): boolean {
    return this.offset >= this.buffer.length;
  }

  number(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.buffer[this.offset++] ?? 0;
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  block(): Uint8Array {
    const length = this.number();
    this.offset += length;
    return this.buffer.subarray(this.offset - length, this.offset);
  }

  json<T>(): T | undefined {
    const bytes = this.block();
    return bytes.length ? JSON.parse(new TextDecoder().decode(bytes)) : undefined;
  }
}
