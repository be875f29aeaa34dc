import type { Mirror } from '../mirror.ts';
import type { ProgramMirror, UniformWrite } from '../program-mirror.ts';

/** Each waits for the GPU process. */
const MAX_READS = 1500;

/** Says why a draw can't be measured, in words for the user. */
export class Unmeasurable extends Error {}

/** The values of the page's uniforms: as written during the inspection, or else as GL tells, once. */
export class UniformValues {
  readonly #mirror: Mirror;
  readonly #readValues = new WeakMap<ProgramMirror, Map<string, UniformWrite>>();
  #readCount = 0;

  constructor(mirror: Mirror) {
    this.#mirror = mirror;
  }

  /**
   * All of an array's `size` elements, of `components` numbers each. It is the same object for as long as
   * the page doesn't write to it.
   */
  get(program: ProgramMirror, name: string, size: number, components: number): UniformWrite {
    // Writes through locations from before the recording can't be told apart.
    if (this.#mirror.context.isPreexisting) return this.#read(program, name, size);
    const write = program.writes.get(name);
    if (size === 1) return write ?? this.#readOnce(program, name, size);
    const elements = Array.from({ length: size }, (_, index) => program.writes.get(`${name}[${index}]`));
    if (!elements.some(Boolean) && write && write.values.length >= size * components) return write;
    if (!elements.some(Boolean) && !write) return this.#readOnce(program, name, size);

    elements[0] = write;
    const values = [...this.#readOnce(program, name, size).values];
    const isWritten = new Set<number>();
    for (const [index, element] of elements.entries()) {
      for (const [offset, value] of (element?.values ?? []).entries()) {
        const at = index * components + offset;
        // Which of two overlapping writes came last is not kept.
        if (isWritten.has(at) || element!.isTransposed) return this.#read(program, name, size);
        isWritten.add(at);
        values[at] = value;
      }
    }
    return { method: '', values: values.slice(0, size * components), isTransposed: false };
  }

  #readOnce(program: ProgramMirror, name: string, size: number): UniformWrite {
    const known = this.#readValues.get(program) ?? new Map<string, UniformWrite>();
    this.#readValues.set(program, known);
    if (!known.has(name)) known.set(name, this.#read(program, name, size));
    return known.get(name)!;
  }

  #read({ object }: ProgramMirror, name: string, size: number): UniformWrite {
    const { gl, context } = this.#mirror;
    if ((this.#readCount += size) > MAX_READS) {
      throw new Unmeasurable(
        context.isPreexisting
          ? 'Recording began after the page had set its shaders up. Reload the page and inspect again.'
          : 'Its shader has more settings than one inspection reads.',
      );
    }
    const values = Array.from({ length: size }, (_, index) => {
      const location = gl.getUniformLocation(object, index > 0 ? `${name}[${index}]` : name);
      const value: unknown = location ? gl.getUniform(object, location) : [];
      return Array.from(typeof value === 'object' ? ((value ?? []) as unknown[]) : [value], Number);
    });
    return { method: '', values: values.flat(), isTransposed: false };
  }
}
